-- Moves delayed messages that are due to the stream. Returns the time until there is more to do, the
-- server's time, { name, timing, after } for some schedules that are due, since when schedules have
-- been worked on without a break, and their history. Safe to send twice.
local MAX_SCHEDULES, MAX_REPLANNED = 200, 1000

problem = findWrongDelayedType()
if problem then return problem end
-- A server at maxmemory allows a removal, and then the rest. A promotion takes hardly any more memory.
redis.call('HDEL', meta, '')
if nextDue and tonumber(nextDue) <= nowMs then promote(nowMs) end

local plannedAt, backlogSince, backlogSeenAt =
  unpack(redis.call('HMGET', meta, 'plannedAt', 'backlogSince', 'backlogSeenAt'))

-- The clock went back, so every schedule is looked at again. None fires until all are marked.
if plannedAt and tonumber(plannedAt) > nowMs + GRACE_MS then
  local names = redis.call('ZRANGEBYSCORE', ticks, '(' .. digits(nowMs), '+inf', 'LIMIT', 0, MAX_REPLANNED)
  for _, name in ipairs(names) do redis.call('ZADD', ticks, 0, name) end
  updateNextTick()
  if #names == MAX_REPLANNED then return { 'OK', 0, nowMs, {}, nowMs, history() } end
  redis.call('HSET', meta, 'plannedAt', digits(nowMs))
end

local rows = {}
if nextTick and tonumber(nextTick) <= nowMs then
  for i, name in ipairs(redis.call('ZRANGEBYSCORE', ticks, '-inf', nowMs, 'LIMIT', 0, MAX_SCHEDULES)) do
    rows[i] = { name, timingOf(name) }
  end
  -- Someone has deleted the key.
  if not rows[1] then updateNextTick() end
end

-- A tick that waits for its turn behind others has not been missed.
local isUnbroken = backlogSeenAt and math.abs(nowMs - backlogSeenAt) <= GRACE_MS
local since = isUnbroken and math.min(backlogSince, nowMs) or nowMs
if #rows == MAX_SCHEDULES or (isUnbroken and rows[1]) then
  redis.call('HSET', meta, 'backlogSince', digits(since), 'backlogSeenAt', digits(nowMs))
elseif backlogSince then
  redis.call('HDEL', meta, 'backlogSince', 'backlogSeenAt')
end
return { 'OK', msUntilPromotion(nowMs), nowMs, rows, since, history() }
