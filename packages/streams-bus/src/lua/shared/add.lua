local LARGE_BYTES = 65536

local function addEntry(bytes, ...)
  local streamId = redis.call('XADD', stream, '*', ...)
  if hasIdle then wakeEachGroup() end
  if bytes > LARGE_BYTES then
    -- A read has no limit in bytes, so scripts must know where to read one entry at a time.
    storeFormat()
    redis.call('HSET', meta, 'lastLarge', streamId)
  end
  return streamId
end

-- Tells the groups to read on until they have this entry, and lets it be found by `mark`.
local function indexEntry(streamId, priority, mark)
  if (tonumber(priority) or 0) > 0 then redis.call('HSET', meta, 'lastPriority', streamId) end
  if mark then redis.call('ZADD', marks, timeOf(streamId), mark) end
end

local function unlessEmpty(name, value, ...)
  if not name then return end
  if value == '' then return unlessEmpty(...) end
  return name, value, unlessEmpty(...)
end

-- Any further arguments are more fields.
local function addMessage(requestId, id, payload, key, headers, ...)
  return addEntry(
    #payload + #headers, 'id', id, 'payload', payload,
    unlessEmpty('key', key, 'headers', headers, 'requestId', requestId, ...)
  )
end

-- `extras` is '', or a priority and a flag for tracking with a slash between. Either may be empty.
local function addWithExtras(extras, requestId, id, payload, key, headers, ...)
  if extras == '' then return addMessage(requestId, id, payload, key, headers, ...) end
  local priority, track = string.match(extras, '(.*)/(.*)')
  local mark = track ~= '' and 'tracked ' .. id
  -- A tracked message has one status, so a resent command must not add it again.
  if mark and redis.call('ZSCORE', marks, mark) then return confirmEarlierWrites() end
  indexEntry(addMessage(requestId, id, payload, key, headers, 'priority', priority, 'track', track, ...), priority, mark)
end
