-- Takes the lock if it is free and nobody is ahead, or else takes a place in the queue.
-- Returns { 'granted', a fencing token } or { 'held', the milliseconds after which to ask again }.
-- Safe to send twice: the owner gets the lock again, with a higher token.
local function acquire(lock, queue, counter, owner, ttlMs, willWait)
  local isContested = redis.call('EXISTS', lock, queue) > 0
  if isContested and redis.call('HEXISTS', lock, owner) == 0 then
    local waitMs = heldByOtherMs(lock, owner)
    local first, firstAliveMs = firstInQueue(queue)
    if not waitMs and first and first ~= owner then waitMs = firstAliveMs end
    if waitMs then
      if willWait == '1' then joinQueue(queue, owner) end
      return { 'held', waitMs }
    end
    leaveQueue(queue, owner)
  end
  local token = issueTokens(counter)
  take(lock, owner, ttlMs)
  return { 'granted', token }
end

return eachCall({ 'hash', 'zset', 'string' }, acquire)
