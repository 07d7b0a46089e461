#!lua flags=allow-oom
-- Replaces a job with its result, unless it has one. Only from here on may the execution expire.
local execution = KEYS[1]
local id, result, ttl, channel = unpack(ARGV)

if redis.call('HDEL', execution, 'job') == 0 then
  return 0
end
local stream, entry, pending = unpack(redis.call('HMGET', execution, 'stream', 'entry', 'pending'))
redis.call('HSET', execution, 'result', result)
redis.call('PEXPIRE', execution, ttl)
redis.call('XACK', stream, 'workers', entry)
redis.call('XDEL', stream, entry)
redis.call('SREM', pending, id)
redis.call('PUBLISH', channel, id)
return 1
