-- Returns some abandoned fan-outs, and makes other processes wait for them again. After those come
-- some that are noted further ahead than a new one would be, as after the clock has stepped back.
-- Sent twice, it leaves the first ones for later.
local journal, abandonAfterMs = KEYS[1], ARGV[1]

local jobs = redis.call('ZRANGE', journal, '-inf', digits(nowMs), 'BYSCORE', 'LIMIT', 0, 20)
for _, job in ipairs(jobs) do redis.call('ZADD', journal, digits(nowMs + abandonAfterMs), job) end
local ahead = redis.call('ZRANGE', journal, '(' .. digits(nowMs + abandonAfterMs), '+inf', 'BYSCORE', 'LIMIT', 0, 20)
return { 'ok', jobs, ahead }
