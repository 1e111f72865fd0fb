-- Gives up the lock or the place in the queue. The lock is then the first waiter's, who is woken to
-- take it. Returns 1 or 'notHeld'. Safe to send twice, though it then returns 'notHeld'.
local function release(lock, queue, owner, keepMs)
  local wasHeld = free(lock, owner, keepMs)
  local first = hasOtherWaiters(queue, owner, wasHeld) and firstInQueue(queue)
  if first then wake(queue, first) end
  return wasHeld and 1 or 'notHeld'
end

return eachCall({ 'hash', 'zset' }, release)
