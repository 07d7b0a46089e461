#!lua flags=allow-oom
-- Returns the number of a new attempt at a job, or 0 if there is nothing left to run.
local execution, stream = unpack(KEYS)
local entry = ARGV[1]

if redis.call('HEXISTS', execution, 'job') == 1 then
  return redis.call('HINCRBY', execution, 'attempts', 1)
end
redis.call('XACK', stream, 'workers', entry)
redis.call('XDEL', stream, entry)
return 0
