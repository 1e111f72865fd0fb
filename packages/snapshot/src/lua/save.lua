-- Stores a snapshot, unless Redis has a newer schema's, or a later version of the same schema.
-- The one that a later version replaces is kept as `previous:`.
-- Returns 'saved' or 'outdated'. Safe to send twice: an equal version replaces.
local function save(snapshot, schema, version, state, eventId)
  local storedSchema, storedVersion = headerOf(snapshot)
  if storedSchema then
    if storedSchema > tonumber(schema) then return 'outdated' end
    if storedSchema == tonumber(schema) and storedVersion > tonumber(version) then return 'outdated' end
  end
  if storedVersion and storedVersion < tonumber(version) then
    for _, field in ipairs({ 'schema', 'version', 'savedAt', 'eventId', 'state' }) do
      redis.call('HSET', snapshot, 'previous:' .. field, redis.call('HGET', snapshot, field) or '')
    end
  end
  redis.call('HSET', snapshot, 'schema', schema, 'version', version,
    'savedAt', digits(nowMs), 'eventId', eventId, 'state', state)
  return 'saved'
end

return eachCall({ 'hash' }, save)
