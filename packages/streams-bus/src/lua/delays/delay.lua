-- Stores delayed messages. Each has the five arguments of publish.lua, and then when it is due: a time,
-- or "+" and a delay. Returns the first ids as publish.lua does, and the time until the next promotion.
-- Safe to send twice: `receipt` shows that it has run, even once its messages have left.
local receipt = KEYS[5]
local dedupeMs, receiptMs = tonumber(ARGV[2]), ARGV[3]
problem = findWrongType(3, { 'zset', 'hash', 'string' })
if problem then return problem end

storeFormat()
local serial = redis.call('HINCRBY', meta, 'delays', (#ARGV - 3) / 6) - (#ARGV - 3) / 6
local isResent = not redis.call('SET', receipt, 1, 'NX', 'PX', receiptMs)
-- Rounded up, so that a message is never early.
local startMs = math.ceil(nowUs / 1000)
local scored, packed, firstIds, at = {}, {}, {}, 6
local earliest = nextDue and tonumber(nextDue) or math.huge

local function store(dueAt, requestId, id, payload, key, headers)
  serial = serial + 1
  local number, n = string.format('%012x', serial), #scored
  scored[n + 1], scored[n + 2] = digits(dueAt), number .. id
  packed[n + 1], packed[n + 2] = id, packBody(number, requestId, payload, key, headers)
  earliest = math.min(earliest, dueAt)
end

for i = 4, #ARGV, 6 do
  local requestId, id, when = ARGV[i], ARGV[i + 1], ARGV[i + 5]
  local dueAt = string.sub(when, 1, 1) == '+' and startMs + string.sub(when, 2) or tonumber(when)
  local firstId
  if requestId ~= '' then
    firstId = recall(at)
    if not firstId then remember(at, id, digits(math.max(dueAt - nowMs, 0) + dedupeMs)) end
    firstIds[#firstIds + 1] = firstId or id
    at = at + 2
  end
  if not firstId and not isResent then store(dueAt, unpack(ARGV, i, i + 4)) end
end

if scored[1] then
  redis.call('ZADD', delayed, unpack(scored))
  redis.call('HSET', bodies, unpack(packed))
  if digits(earliest) ~= nextDue then redis.call('HSET', meta, 'nextDue', digits(earliest)) end
  nextDue = earliest
end
return { 'OK', firstIds, msUntilPromotion(nowMs) }
