-- Returns { version, savedAt, eventId, state }, or nil if this schema has no snapshot. Only reads.
local function load(snapshot, schema, withState)
  if headerOf(snapshot) ~= tonumber(schema) then return nil end
  if withState == '0' then return redis.call('HMGET', snapshot, 'version') end
  local fields = redis.call('HMGET', snapshot, 'version', 'savedAt', 'eventId', 'state')
  if not (tonumber(fields[2]) and fields[4]) then corrupt(snapshot) end
  return fields
end

return eachCall({ 'hash' }, withinReplyLimit(load))
