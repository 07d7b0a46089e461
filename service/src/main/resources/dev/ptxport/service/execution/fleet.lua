#!lua flags=no-writes
-- Returns the advertisement of each worker whose lease has not ended.
local workers, devices = unpack(KEYS)

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local advertisements = {}
for i, worker in ipairs(redis.call('ZRANGE', workers, now, '+inf', 'BYSCORE')) do
  advertisements[i] = redis.call('HGET', devices, worker)
end
return advertisements
