local LARGE_BYTES = 65536

local function addEntry(bytes, ...)
  local streamId = redis.call('XADD', stream, '*', ...)
  if bytes <= LARGE_BYTES then return end
  -- XREADGROUP has no limit in bytes, so consumers must know where it is unsafe.
  storeFormat()
  redis.call('HSET', meta, 'lastLarge', streamId)
end

local function unlessEmpty(name, value, ...)
  if not name then return end
  if value == '' then return unlessEmpty(...) end
  return name, value, unlessEmpty(...)
end

-- Any further arguments are more fields.
local function addMessage(requestId, id, payload, key, headers, ...)
  addEntry(
    #payload + #headers, 'id', id, 'payload', payload,
    unlessEmpty('key', key, 'headers', headers, 'requestId', requestId, ...)
  )
end
