#!lua flags=allow-oom
-- Restarts an entry's idle time, if this attempt is the latest and the execution has not ended.
local execution, stream = unpack(KEYS)
local entry, attempt = unpack(ARGV)

if redis.call('HEXISTS', execution, 'job') == 0 or redis.call('HGET', execution, 'attempts') ~= attempt then
  return 0
end
redis.call('XCLAIM', stream, 'workers', 'worker', 0, entry, 'JUSTID')
return 1
