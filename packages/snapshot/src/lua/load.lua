-- Returns { 'found', version, savedAt, eventId, state }, or 'absent' if this schema has no snapshot.
-- With `withState` off, the reply ends after the version. Only reads.
local function load(snapshot, schema, withState)
  if headerOf(snapshot) ~= tonumber(schema) then return 'absent' end
  if withState == '0' then return { 'found', redis.call('HGET', snapshot, 'version') } end
  local fields = redis.call('HMGET', snapshot, 'version', 'savedAt', 'eventId', 'state')
  if not (tonumber(fields[2]) and fields[4]) then corrupt(snapshot) end
  return { 'found', unpack(fields) }
end

return eachCall({ 'hash' }, withinReplyLimit(load))
