-- Takes the lock if it is free and nobody is ahead, or else takes a place in the queue.
-- Returns a fencing token or { 'held', the milliseconds after which to ask again }.
-- Safe to send twice: the owner gets the lock again, with a higher token.

local function markHolder(lock)
  local field, value = unpack(redis.call('HGETALL', lock), 1, 2)
  if not field or string.sub(field, 1, 1) == MARK or not leaseIn(value) then return end
  redis.call('HSET', lock, MARK .. field, value)
  redis.call('HDEL', lock, field)
end

local function acquire(lock, queue, counter, owner, ttlMs, willWait)
  local field = redis.call('EXISTS', lock, queue) == 0 and owner or heldAs(lock, owner)
  if not field then
    local holderMs = heldByOtherMs(lock, owner)
    local waitMs = holderMs
    if not waitMs then
      local first, firstAliveMs = firstInQueue(queue)
      if first and first ~= owner then waitMs = firstAliveMs end
    end
    if waitMs then
      if willWait == '1' then
        joinQueue(queue, owner)
        if holderMs then markHolder(lock) end
      end
      return { 'held', waitMs }
    end
    field = hasOtherWaiters(queue, owner) and MARK .. owner or owner
  end
  local token = issueTokens(counter)
  take(lock, field, ttlMs)
  return token
end

return eachCall({ 'hash', 'zset', 'string' }, acquire)
