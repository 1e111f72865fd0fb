-- Stores exported records in order, and stops at the first that does not fit. The last key holds a
-- time that no event up to the last imported one is later than. Returns a list of one of
--   { 'OK', how many events and erasures were new }
--   { 'DIVERGED' or 'GAP', aggregate, the record's version, the stored version }
-- Safe to send twice: what is there already is left alone.
local importedKey = KEYS[#KEYS]
local importedAt = tonumber(redis.call('GET', importedKey)) or 0
local added, refusal = 0, nil

local function importEvent(events, aggregate, version, previousId, recordedAt, record)
  local stored = versionOf(events, aggregate)
  -- An erasure is final, so that repeating an older export brings nothing back.
  if not stored then return end
  if version > stored + 1 then return { 'GAP', aggregate, version, stored } end
  if version <= stored then
    if timeOf(events, stored, version, string.sub(record, 1, 36)) then return end
    return { 'DIVERGED', aggregate, version, stored }
  end
  if stored > 0 and not timeOf(events, stored, stored, previousId) then
    return { 'DIVERGED', aggregate, stored, stored }
  end
  local latest = math.max(nowMs, tonumber(recordedAt))
  if latest > importedAt then
    redis.call('SET', importedKey, digits(latest))
    importedAt = latest
  end
  addToLog(version, record, aggregate)
  redis.call('RPUSH', events, recordedAt .. ' ' .. record)
  if version == 1 then redis.call('ZADD', ids, '0', aggregate) end
  added = added + 1
end

-- `fields` is JSON: the hash's fields and values in turn. `version` is the last that they name.
local function importRequests(events, requests, aggregate, version, fields)
  local stored = versionOf(events, aggregate)
  if not stored then return end
  if tonumber(version) > stored then return { 'GAP', aggregate, tonumber(version), stored } end
  redis.call('HSET', requests, unpack(cjson.decode(fields)))
end

-- An erasure from a release that kept no origin has none.
local function importErasure(events, requests, aggregate, mark, origin)
  if isErased(events, requests, aggregate) then return end
  local stored = originOf(events)
  if origin and stored ~= '' and stored ~= origin then
    return { 'DIVERGED', aggregate, 1, redis.call('LLEN', events) }
  end
  removeAggregate(events, requests, aggregate, mark, origin)
  added = added + 1
end

-- `kind` is 'requests', 'erasure' or an event's version.
local replies = eachAggregate(function(events, requests, _, _, _, aggregate, kind, ...)
  if refusal then return true end
  if kind == 'requests' then
    refusal = importRequests(events, requests, aggregate, ...)
  elseif kind == 'erasure' then
    refusal = importErasure(events, requests, aggregate, ...)
  else
    refusal = importEvent(events, aggregate, tonumber(kind), ...)
  end
  return true
end)
if replies.err then return replies end
for _, reply in ipairs(replies) do
  if reply ~= true then return { reply } end
end
if refusal then return { refusal } end
writeAgain()
return { { 'OK', added } }
