-- Returns { revision, request, value, milliseconds left or -1 }, or nil if it is free. Only reads.
local function read(reservation)
  local revision, request = headerOf(reservation)
  if not revision then return nil end
  local value = redis.call('HGET', reservation, 'value') or corrupt(reservation)
  return { revision, request, value, redis.call('PTTL', reservation) }
end

return eachCall({ 'hash' }, withinReplyLimit(read))
