-- Takes permits if there are enough for `owner` and everyone ahead, or else a place in the queue.
-- Returns a token, { 'held', the milliseconds after which to ask again } or
-- { 'otherTotal', the total in Redis }.
-- Safe to send twice: the owner keeps its permits, and gets a higher token.
local function acquire(pool, queue, counter, owner, ttlMs, willWait, total)
  if redis.call('EXISTS', pool, queue) == 0 then
    local token = issueTokens(counter)
    openPool(pool, owner, ttlMs, total)
    return token
  end

  total = tonumber(total)
  local used = usedPermits(pool)
  local agreed = used > 0 and countOf(pool, 'total') or total
  if agreed ~= total then return { 'otherTotal', agreed } end

  if not endOf(pool, owner) then
    local isNext = false
    local left, firstAliveMs = eachFitting(queue, total - used, function(waiter)
      isNext = isNext or waiter == owner
    end)
    if not isNext and left < permitsOf(owner) then
      if willWait == '1' then joinQueue(queue, owner) end
      followClock(pool)
      local soonest = redis.call('ZRANGE', pool, '1', '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')
      local endsInMs = soonest[2] and soonest[2] - nowMs or WAITER_TTL_MS
      return { 'held', math.max(math.min(endsInMs, firstAliveMs or WAITER_TTL_MS), 1) }
    end
    if isNext then leaveQueue(queue, owner) end
  end
  local token = issueTokens(counter)
  setHolder(pool, owner, nowMs + ttlMs, total)
  return token
end

return eachCall({ 'zset', 'zset', 'string' }, acquire)
