-- Stores a schedule. One with a new timing starts from now. With `lostAfter` it only restores one that
-- is missing, from that time. Returns the time until the next promotion, the server's time, the history,
-- and whether the schedule was missing. Safe to send twice.
local name, timing, payload, headers, lostAfter = unpack(ARGV, 2, 6)
local storedTiming, after = timingOf(name)
local isMissing = not redis.call('ZSCORE', ticks, name)
storeFormat()
redis.call('HSETNX', meta, 'origin', digits(nowUs))

if isMissing or lostAfter == '' then
  local storedPayload, storedHeaders = unpack(redis.call('HMGET', schedules, 'payload:' .. name, 'headers:' .. name))
  redis.call('HSET', schedules, 'timing:' .. name, timing, 'payload:' .. name, payload, 'headers:' .. name, headers)
  if isMissing or timing ~= storedTiming or payload ~= storedPayload or headers ~= storedHeaders then
    redis.call('HINCRBY', meta, isMissing and 'declarations' or 'edits', 1)
  end
  local isAhead = (tonumber(after) or 0) > nowMs + GRACE_MS
  if isMissing or timing ~= storedTiming or isAhead then
    -- After a failover the clock may be behind a tick that has fired.
    redis.call('HSET', schedules, 'after:' .. name, digits(math.max(after or 0, tonumber(lostAfter) or nowMs)))
    redis.call('ZADD', ticks, nowMs, name)
    updateNextTick()
    notePlannedAt(nowMs)
  end
end
return { 'OK', msUntilPromotion(nowMs), nowMs, history(), isMissing }
