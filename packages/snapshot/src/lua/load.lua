-- Returns { 'found', version, savedAt, eventId, state }, or 'absent' if this schema has no snapshot at
-- `maxVersion` or before. With `withState` off, the reply ends after the version. Only reads.
local function load(snapshot, schema, withState, maxVersion)
  local storedSchema, version = headerOf(snapshot)
  local which = ''
  if version and version > tonumber(maxVersion) then
    local previous = redis.call('HMGET', snapshot, 'previous:schema', 'previous:version')
    which, storedSchema, version = 'previous:', tonumber(previous[1]), tonumber(previous[2])
  end
  if storedSchema ~= tonumber(schema) or version > tonumber(maxVersion) then return 'absent' end
  if withState == '0' then return { 'found', redis.call('HGET', snapshot, 'version') } end
  local fields = redis.call('HMGET', snapshot, which .. 'version', which .. 'savedAt', which .. 'eventId', which .. 'state')
  if not (tonumber(fields[2]) and fields[4]) then corrupt(snapshot) end
  return { 'found', unpack(fields) }
end

return eachCall({ 'hash' }, withinReplyLimit(load))
