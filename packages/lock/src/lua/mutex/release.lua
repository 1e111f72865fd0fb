-- Gives up the lock or the place in the queue, and wakes whoever is next, unless the owner may retake
-- the lock: see retakes.ts. Returns 1, 'releasedToWaiters' or 'notHeld'.
-- Safe to send twice, though it then returns 'notHeld', and always wakes.
local function release(lock, queue, owner, keepMs, mayRetake)
  local wasHeld = free(lock, owner, keepMs)
  if not hasOtherWaiters(queue, owner, wasHeld) then return wasHeld and 1 or 'notHeld' end
  local first = not (wasHeld and mayRetake == '1') and firstInQueue(queue)
  if first then wake(queue, first) end
  return wasHeld and 'releasedToWaiters' or 'notHeld'
end

return eachCall({ 'hash', 'zset' }, release)
