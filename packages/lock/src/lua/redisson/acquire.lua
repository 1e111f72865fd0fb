-- Takes the lock if it is free. There is no queue, since Java would not stand in it.
-- Returns { 'granted', a fencing token } or { 'held', the holder's milliseconds left }.
-- Safe to send twice.
local function acquire(lock, counter, owner, ttlMs)
  local waitMs = heldByOtherMs(lock, owner)
  if waitMs then return { 'held', waitMs } end
  local token = issueTokens(counter)
  -- To Redisson the value is a count of holds.
  take(lock, owner, ttlMs, '1')
  return { 'granted', token }
end

return eachCall({ 'hash', 'string' }, acquire)
