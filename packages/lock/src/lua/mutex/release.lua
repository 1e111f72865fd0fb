-- Gives up the lock or the place in the queue, and wakes whoever is next.
-- Returns 1 if `owner` held the lock. Safe to send twice, though it then returns 0.
local function release(lock, queue, owner, keepMs)
  local wasHeld = free(lock, owner, keepMs)
  local first = hasOtherWaiters(queue, owner, wasHeld == 1) and firstInQueue(queue)
  if first then wake(queue, first) end
  return wasHeld
end

return eachCall({ 'hash', 'zset' }, release)
