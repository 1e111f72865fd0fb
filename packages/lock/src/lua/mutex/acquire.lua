-- Takes the lock if it is free and nobody is ahead, or else takes a place in the queue.
-- A retake passes the queue: see retakes.ts.
-- Returns a fencing token or { 'held', the milliseconds after which to ask again }.
-- Safe to send twice: the owner gets the lock again, with a higher token.
local function acquire(lock, queue, counter, owner, ttlMs, willWait, isRetake)
  local isContested = redis.call('EXISTS', lock, queue) > 0
  if isContested and redis.call('HEXISTS', lock, owner) == 0 then
    local waitMs = heldByOtherMs(lock, owner)
    if not waitMs and isRetake ~= '1' then
      local first, firstAliveMs = firstInQueue(queue)
      if first and first ~= owner then waitMs = firstAliveMs end
    end
    if waitMs then
      if willWait == '1' then joinQueue(queue, owner) end
      return { 'held', waitMs }
    end
    if isRetake ~= '1' then leaveQueue(queue, owner) end
  end
  local token = issueTokens(counter)
  take(lock, owner, ttlMs)
  return token
end

return eachCall({ 'hash', 'zset', 'string' }, acquire)
