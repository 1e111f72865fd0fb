-- Returns { 'found', revision, request, value, milliseconds left or -1 } or 'free'. Only reads.
local function read(reservation)
  local revision, request = headerOf(reservation)
  if not revision then return 'free' end
  local value = redis.call('HGET', reservation, 'value') or corrupt(reservation)
  return { 'found', revision, request, value, redis.call('PTTL', reservation) }
end

return eachCall({ 'hash' }, withinReplyLimit(read))
