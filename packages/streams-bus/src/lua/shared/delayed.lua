-- A delayed message waits in two keys. `delayed` has its serial number and id, scored by when it is
-- due, so that those of one millisecond keep their order. `bodies` has the rest, by id.
local delayed, bodies = KEYS[3], KEYS[4]
local SERIAL_LENGTH, MAX_PROMOTED, MAX_PROMOTED_BYTES = 12, 400, 1048576

local function findWrongDelayedType()
  return findWrongType(3, { 'zset', 'hash', 'zset' })
end

local function packBody(serial, extras, requestId, payload, key, headers)
  local lengths = ' ' .. #requestId .. ' ' .. #key .. ' ' .. #headers .. ' '
  return serial .. extras .. lengths .. requestId .. key .. headers .. payload
end

-- Gives the arguments of `addWithExtras`.
local function unpackBody(id, body)
  local extras, requestBytes, keyBytes, headersBytes, requestAt =
    string.match(body, '^(%S*) (%d+) (%d+) (%d+) ()', SERIAL_LENGTH + 1)
  local keyAt = requestAt + requestBytes
  local headersAt = keyAt + keyBytes
  local payloadAt = headersAt + headersBytes
  return extras, string.sub(body, requestAt, keyAt - 1), id, string.sub(body, payloadAt),
    string.sub(body, keyAt, headersAt - 1), string.sub(body, headersAt, payloadAt - 1)
end

-- Moves the first of the messages that are due to the stream.
local function promote(now)
  local rows = redis.call('ZRANGEBYSCORE', delayed, '-inf', now, 'WITHSCORES', 'LIMIT', 0, MAX_PROMOTED)
  local ids, bytes = {}, 0
  for i = 1, #rows, 2 do
    if bytes >= MAX_PROMOTED_BYTES then break end
    local id = string.sub(rows[i], SERIAL_LENGTH + 1)
    local body = redis.call('HGET', bodies, id)
    if body then
      local extras, requestId, _, payload, key, headers = unpackBody(id, body)
      addWithExtras(extras, requestId, id, payload, key, headers, 'dueAt', rows[i + 1])
      bytes = bytes + #body
    end
    ids[#ids + 1] = id
  end
  -- Read before the removal, which may empty the key.
  nextDue = redis.call('ZRANGE', delayed, #ids, #ids, 'WITHSCORES')[2]
  setOrRemove(meta, 'nextDue', nextDue)
  if not ids[1] then return end
  redis.call('ZREMRANGEBYRANK', delayed, 0, #ids - 1)
  redis.call('HDEL', bodies, unpack(ids))
end

-- What is due comes before a new message of its key, even if no process has promoted it yet.
local function promoteBeforeAdding(now)
  local wrongType = findWrongDelayedType()
  if wrongType then return wrongType end
  -- A server at maxmemory must refuse the first write, and a promotion may start with a removal.
  redis.call('HSET', meta, 'nextDue', nextDue)
  promote(now)
end
