#!lua flags=allow-oom
-- Lists a worker until its lease ends, and forgets the workers whose leases have.
local workers, devices = unpack(KEYS)
local worker, advertisement, lease = unpack(ARGV)

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', workers, now + lease, worker)
redis.call('HSET', devices, worker, advertisement)
for _, gone in ipairs(redis.call('ZRANGE', workers, '-inf', now, 'BYSCORE')) do
  redis.call('ZREM', workers, gone)
  redis.call('HDEL', devices, gone)
end
return 1
