-- Stores a schedule. One with a new timing starts from now. Returns the time until the next promotion.
-- Safe to send twice.
local name, timing, payload, headers = unpack(ARGV, 2, 5)
local storedTiming, after = timingOf(name)

storeFormat()
redis.call('HSET', schedules, 'timing:' .. name, timing, 'payload:' .. name, payload, 'headers:' .. name, headers)
if timing ~= storedTiming or not redis.call('ZSCORE', ticks, name) then
  -- After a failover the clock may be behind a tick that has fired.
  redis.call('HSET', schedules, 'after:' .. name, digits(math.max(after or 0, nowMs)))
  lookAgainAt(name, nowMs)
end
return { 'OK', msUntilPromotion(nowMs) }
