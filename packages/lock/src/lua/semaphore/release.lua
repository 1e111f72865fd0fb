-- Gives up the permits or the place in the queue, and wakes the waiters who now fit.
-- Returns 1 or 'notHeld'. Safe to send twice, though it then returns 'notHeld'.
local function release(pool, queue, owner, keepMs, total)
  local wasHeld = endOf(pool, owner)
  local isLast = wasHeld and (countOf(pool, 'used') or 0) <= permitsOf(owner)
  local isFreed = isLast and keepMs == '0'
  if isFreed then
    redis.call('DEL', pool)
  elseif wasHeld then
    removeHolder(pool, owner)
    if isLast then redis.call('PEXPIRE', pool, keepMs) end
    -- Under a name that nobody renews.
    if keepMs ~= '0' then setHolder(pool, 'released:' .. owner, nowMs + keepMs, total) end
  end
  if hasOtherWaiters(queue, owner, wasHeld) then
    local used = isFreed and 0 or usedPermits(pool)
    eachFitting(queue, total - used, function(waiter) wake(queue, waiter) end)
  end
  return wasHeld and 1 or 'notHeld'
end

return eachCall({ 'zset', 'zset' }, release)
