#!lua
-- Queues a job. With no allow-oom flag, a full Valkey refuses it before anything is written.
local execution, stream, pending, streams = unpack(KEYS)
local id, owner, device, job, queueLength, pendingPerClient = unpack(ARGV)

-- The client sends a command again if its connection broke before the reply.
if redis.call('EXISTS', execution) == 1 then
  return 'ACCEPTED'
end
if redis.call('SCARD', pending) >= tonumber(pendingPerClient) then
  return 'OVER_SHARE'
end
if redis.call('XLEN', stream) >= tonumber(queueLength) then
  return 'QUEUE_FULL'
end
local entry = redis.call('XADD', stream, '*', 'id', id)
redis.call('HSET', execution, 'owner', owner, 'device', device, 'job', job,
  'stream', stream, 'entry', entry, 'pending', pending)
redis.call('SADD', pending, id)
redis.call('SADD', streams, stream)
return 'ACCEPTED'
