-- One server's vote. Returns 'granted' or { 'held', the holder's milliseconds left }.
-- Safe to send twice.
local function acquire(lock, owner, ttlMs)
  local waitMs = heldByOtherMs(lock, owner)
  if waitMs then return { 'held', waitMs } end
  take(lock, owner, ttlMs)
  return 'granted'
end

return eachCall({ 'hash' }, acquire)
