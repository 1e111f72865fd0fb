-- Stores the topic's format and adds messages, five arguments each. A message with a request id
-- names its two records by an index into KEYS. Returns, for each of those, the id of the message
-- that was first with that request id and key, or the index of a record that is of another type.
-- Safe to send twice: a message is then skipped by its request id, or added again with the same id.
local dedupeMs = tonumber(ARGV[2])
local LARGE_BYTES = 65536
local firstIds = {}

local function optionalFields(key, headers)
  if key ~= '' and headers ~= '' then return 'key', key, 'headers', headers end
  if key ~= '' then return 'key', key end
  if headers ~= '' then return 'headers', headers end
end

local function add(id, payload, key, headers)
  local streamId = redis.call('XADD', stream, '*', 'id', id, 'payload', payload, optionalFields(key, headers))
  -- XREADGROUP has no limit in bytes, so consumers must know where it is unsafe.
  if #payload + #headers > LARGE_BYTES then redis.call('HSET', meta, 'lastLarge', streamId) end
end

-- Gives the id that a record holds, false if there is none, or its index if it is of another type.
local function idIn(at)
  local id = redis.pcall('GET', KEYS[at])
  if type(id) ~= 'table' then return id end
  if string.find(id.err, 'WRONGTYPE', 1, true) then return at end
  error(id)
end

-- `ofKey` remembers the request id for one message key. `ofAnyKey` is the only record that the first
-- release reads and writes. That release's ids lack the "k", and its records match every key.
local function addOnce(at, id, ...)
  local ofAnyKey, ofKey = KEYS[at], KEYS[at + 1]
  local anyId, firstId, record = idIn(at), idIn(at + 1), ofKey
  if anyId == at then return at end
  if firstId == at + 1 then return at + 1 end
  if not firstId and anyId and not string.find(anyId, '^%d+%-k') then
    record, firstId = ofAnyKey, anyId
  end
  if firstId then
    -- WAIT confirms only what this connection wrote.
    redis.call('SET', record, firstId, 'KEEPTTL')
    return firstId
  end
  add(id, ...)
  redis.call('SET', ofKey, id, 'PX', ARGV[2])
  if not anyId or redis.call('PTTL', ofAnyKey) < dedupeMs then
    redis.call('SET', ofAnyKey, anyId or id, 'PX', ARGV[2])
  end
  return id
end

storeFormat()
local args = ARGV
for i = 3, #args, 5 do
  if args[i] == '' then
    add(args[i + 1], args[i + 2], args[i + 3], args[i + 4])
  else
    firstIds[#firstIds + 1] = addOnce(tonumber(args[i]), unpack(args, i + 1, i + 4))
  end
end
return { 'OK', firstIds }
