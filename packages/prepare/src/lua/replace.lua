-- Replaces a reservation that is still at `expected`. Returns 'replaced' or 'changed'.
-- Safe to send twice: it writes again, so that a WAIT covers it.
local function replace(reservation, expected, request, revision, value, ttlMs)
  local stored = headerOf(reservation)
  if stored ~= expected and stored ~= revision then return 'changed' end
  redis.call('HSET', reservation, 'value', value, 'request', request, 'revision', revision)
  expire(reservation, ttlMs)
  return 'replaced'
end

return eachCall({ 'hash' }, replace)
