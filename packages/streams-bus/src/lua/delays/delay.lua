-- Stores delayed messages. Each has the six arguments of publish.lua, then when it is due: a time, or
-- "+" and a delay, and then whether it is debounced. At the end of KEYS it has the two records of a
-- request id, and the record of a debounce. Returns for each message with a request id the id that it
-- goes by, as publish.lua does, and the time until the next promotion.
-- Safe to send twice: `receipt` has the first answer, even once its messages have left.
local receipt = KEYS[6]
local dedupeMs, receiptMs = tonumber(ARGV[2]), ARGV[3]
problem = findWrongType(3, { 'zset', 'hash', 'zset', 'string' })
if problem then return problem end

storeFormat()
local serial = redis.call('HINCRBY', meta, 'delays', (#ARGV - 3) / 8) - (#ARGV - 3) / 8
local answer = redis.call('GET', receipt)
if answer then return { 'OK', cjson.decode(answer), msUntilPromotion(nowMs) } end

-- Rounded up, so that a message is never early.
local startMs = math.ceil(nowUs / 1000)
local scored, packed, firstIds, at = {}, {}, {}, 7

local function save()
  if not scored[1] then return end
  redis.call('ZADD', delayed, unpack(scored))
  redis.call('HSET', bodies, unpack(packed))
  scored, packed = {}, {}
end

local function add(id, dueAt, requestId, _, payload, key, headers, extras)
  serial = serial + 1
  local number, n = string.format('%012x', serial), #scored
  scored[n + 1], scored[n + 2] = digits(dueAt), number .. id
  packed[n + 1], packed[n + 2] = id, packBody(number, extras, requestId, payload, key, headers)
end

-- Removes the last message of this debounce, if that is still delayed. The new one keeps its own id: a
-- failover can bring back a message that was handled, and a handler may skip an id that it has seen.
local function debounce(recordAt, id, dueAt)
  save()
  local earlier = textIn(recordAt)
  local body = type(earlier) == 'string' and redis.call('HGET', bodies, earlier)
  if body then
    redis.call('ZREM', delayed, string.sub(body, 1, SERIAL_LENGTH) .. earlier)
    redis.call('HDEL', bodies, earlier)
  end
  redis.call('SET', KEYS[recordAt], id, 'PX', digits(dueAt - nowMs + receiptMs))
end

for i = 4, #ARGV, 8 do
  local requestId, id, when, isDebounced = ARGV[i], ARGV[i + 1], ARGV[i + 6], ARGV[i + 7] == '1'
  local dueAt = string.sub(when, 1, 1) == '+' and startMs + string.sub(when, 2) or tonumber(when)
  local requestAt = requestId ~= '' and at
  at = at + (requestAt and 2 or 0) + (isDebounced and 1 or 0)
  local firstId = requestAt and recall(requestAt)
  if not firstId then
    if isDebounced then debounce(at - 1, id, dueAt) end
    if requestAt then remember(requestAt, id, digits(math.max(dueAt - nowMs, 0) + dedupeMs)) end
    add(id, dueAt, unpack(ARGV, i, i + 5))
  end
  if requestAt then firstIds[#firstIds + 1] = firstId or id end
end
save()

local earliest = redis.call('ZRANGE', delayed, 0, 0, 'WITHSCORES')[2] or false
if earliest ~= nextDue then setOrRemove(meta, 'nextDue', earliest) end
nextDue = earliest
redis.call('SET', receipt, cjson.encode(firstIds), 'PX', receiptMs)
return { 'OK', firstIds, msUntilPromotion(nowMs) }
