-- Moves delayed messages that are due to the stream. Returns the time until there is more to do, the
-- server's time, and { name, timing, after } for some schedules that are due. Safe to send twice.
local MAX_SCHEDULES = 20
problem = findWrongDelayedType()
if problem then return problem end

-- A full server allows a removal, and then the rest. A promotion takes hardly any more memory.
redis.call('HDEL', meta, '')
if nextDue and tonumber(nextDue) <= nowMs then promote(nowMs) end

local rows = {}
if nextTick and tonumber(nextTick) <= nowMs then
  for i, name in ipairs(redis.call('ZRANGEBYSCORE', ticks, '-inf', nowMs, 'LIMIT', 0, MAX_SCHEDULES)) do
    rows[i] = { name, timingOf(name) }
  end
  -- Someone has deleted the key.
  if not rows[1] then
    nextTick = redis.call('ZRANGE', ticks, 0, 0, 'WITHSCORES')[2]
    setOrRemove(meta, 'nextTick', nextTick)
  end
end
return { 'OK', msUntilPromotion(nowMs), nowMs, rows }
