-- Frees a reservation that is still at `expected`. Returns 'removed', 'changed' if the same request
-- holds it at another revision, or 'gone' if it is free or another request's.
-- Safe to send twice: a later reservation has another revision.
local function remove(reservation, expected, expectedRequest, isDurable)
  local revision, request = headerOf(reservation)
  if revision == expected then
    redis.call('DEL', reservation)
    return 'removed'
  end
  -- An earlier attempt may have removed it, and a WAIT covers that only after a write.
  if isDurable == '1' then
    redis.call('HSET', reservation, 'confirm', '')
    redis.call('HDEL', reservation, 'confirm')
  end
  return request == expectedRequest and 'changed' or 'gone'
end

return eachCall({ 'hash' }, remove)
