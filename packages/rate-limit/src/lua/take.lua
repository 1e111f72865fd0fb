-- Runs a batch of calls. Each has a key and, after an empty first argument, `<take|peek|refund> <cost>`
-- and ` <limit> <windowMs>` for each rule. Takes that share one rule may have the arguments of
-- hot-take.lua instead. A take charges every rule or none. Not safe to send twice.
-- After an outage there follow `;` and, for each rule, ` <used> <microseconds left>`: what the
-- caller has counted meanwhile, which is the least that is counted here from then on.
--
-- Returns 'ok', and then for each call one of:
--   { remaining, resetMs, rule }  It was charged. They describe the rule with the least room.
--   { buckets, ... }              It was not. For each rule: microseconds left, cost, and so on.
--   'corrupt'
local floor, ceil = math.floor, math.ceil

local function parse(text)
  local call, floors = string.match(text, '^([^;]*);?(.*)$')
  local words = string.gmatch(call, '%S+')
  local request = { operation = words(), rules = {}, hasWindow = {}, expiresUs = 0 }
  request.cost, request.floors = tonumber(words()), floors ~= '' and floors
  for limit in words do
    local windowMs = tonumber(words())
    table.insert(request.rules, { limit = tonumber(limit), windowMs = windowMs })
    request.hasWindow[windowMs] = true
    request.expiresUs = math.max(request.expiresUs, nowUs + windowMs * 1000)
  end
  request.expiresAt = digits(ceil(request.expiresUs / 1000))
  return request
end

-- A window's buckets that have not expired: their sum, the position of the first, the position after
-- the last, and when the first expires.
local function liveBuckets(counts, windowMs)
  local stop = 2
  while stop < #counts do
    local length, used, size, first = decode(HEADER, counts, stop)
    stop = first + size * BUCKET_BYTES
    if length == windowMs then
      for at = first, stop - 1, BUCKET_BYTES do
        local expiresUs, cost = decode(BUCKET, counts, at)
        if expiresUs > nowUs then return used, at, stop, expiresUs end
        used = used - cost
      end
    end
  end
  return 0, stop, stop
end

local function describe(counts, rules)
  local reply = {}
  for n, rule in ipairs(rules) do
    local buckets, _, first, stop = {}, liveBuckets(counts, rule.windowMs)
    for at = first, stop - 1, BUCKET_BYTES do
      local expiresUs, cost = decode(BUCKET, counts, at)
      table.insert(buckets, expiresUs - nowUs)
      table.insert(buckets, cost)
    end
    reply[n] = buckets
  end
  return reply
end

-- A window's part with `cost` added, and its number of buckets.
local function charged(counts, windowMs, used, first, stop, cost, leftUs)
  local expiresUs, lastCost = nowUs + leftUs, cost
  if first < stop then
    local newestUs, newestCost = decode(BUCKET, counts, stop - BUCKET_BYTES)
    local bucketUs = windowMs * 1000 / BUCKETS_PER_WINDOW
    -- The newest bucket can be the later one, if the cost is from an outage.
    if floor(newestUs / bucketUs) >= floor(expiresUs / bucketUs) then
      stop, lastCost = stop - BUCKET_BYTES, cost + newestCost
      if newestUs > expiresUs then expiresUs = newestUs end
    end
  end
  local size = (stop - first) / BUCKET_BYTES + 1
  local header = encode(HEADER, windowMs, used + cost, size)
  return header .. sub(counts, first, stop - 1) .. encode(BUCKET, expiresUs, lastCost), size
end

-- The live parts that calls with other rules have left, and when the key may expire.
local function otherParts(counts, request)
  local parts, room, lastUs, at = '', MAX_PARTS - #request.rules, request.expiresUs, 2
  while at < #counts and room > 0 do
    local windowMs, _, size, first = decode(HEADER, counts, at)
    local stop = first + size * BUCKET_BYTES
    local expiresUs = request.hasWindow[windowMs] and 0 or decode(BUCKET, counts, stop - BUCKET_BYTES)
    if expiresUs > nowUs then
      parts, room, lastUs = parts .. sub(counts, at, stop - 1), room - 1, math.max(lastUs, expiresUs)
    end
    at = stop
  end
  return parts, parts == '' and request.expiresAt or digits(ceil(lastUs / 1000))
end

-- No bucket can expire later than a window from now, unless the clock was set back. Such a part is
-- moved, as if its last call had just been made.
local function followingClock(counts)
  local at = 2
  while at < #counts do
    local windowMs, _, size, first = decode(HEADER, counts, at)
    at = first + size * BUCKET_BYTES
    local stepUs = decode(BUCKET, counts, at - BUCKET_BYTES) - nowUs - windowMs * 1000
    if stepUs > 0 then
      local moved = sub(counts, 1, first - 1)
      for bucket = first, at - 1, BUCKET_BYTES do
        local expiresUs, cost = decode(BUCKET, counts, bucket)
        moved = moved .. encode(BUCKET, expiresUs - stepUs, cost)
      end
      counts = moved .. sub(counts, at)
    end
  end
  return counts
end

local function raisedToFloors(counts, request)
  local words, parts, isRaised = string.gmatch(request.floors, '%S+'), FORMAT, false
  for _, rule in ipairs(request.rules) do
    local least, leftUs = tonumber(words()), tonumber(words())
    local used, first, stop = liveBuckets(counts, rule.windowMs)
    if least > used then
      parts, isRaised = parts .. charged(counts, rule.windowMs, used, first, stop, least - used, leftUs), true
    elseif first < stop then
      parts = parts .. encode(HEADER, rule.windowMs, used, (stop - first) / BUCKET_BYTES) .. sub(counts, first, stop - 1)
    end
  end
  return isRaised and parts .. otherParts(counts, request) or counts
end

-- Takes the cost out of each rule's newest buckets.
local function refunded(counts, request)
  local parts = FORMAT
  for _, rule in ipairs(request.rules) do
    local used, first, stop = liveBuckets(counts, rule.windowMs)
    local owed = request.cost
    while first < stop do
      stop = stop - BUCKET_BYTES
      local expiresUs, cost = decode(BUCKET, counts, stop)
      if cost > owed then
        local header = encode(HEADER, rule.windowMs, used - request.cost, (stop - first) / BUCKET_BYTES + 1)
        parts = parts .. header .. sub(counts, first, stop - 1) .. encode(BUCKET, expiresUs, cost - owed)
        break
      end
      owed = owed - cost
    end
  end
  return parts .. otherParts(counts, request)
end

local function take(key, request)
  local stored, rules, cost = read(key), request.rules, request.cost
  if not stored then return 'corrupt' end
  local counts = followingClock(stored)
  if request.floors then counts = raisedToFloors(counts, request) end
  if request.operation == 'refund' then counts = refunded(counts, request) end
  -- A correction is stored even if the call is refused.
  if counts ~= stored then redis.call('SET', key, counts, 'PXAT', (select(2, otherParts(counts, request)))) end
  if request.operation ~= 'take' then return describe(counts, rules) end
  local parts, least, leastResetMs, leastRule = FORMAT, math.huge, 0, 0
  for n = 1, #rules do
    local windowMs = rules[n].windowMs
    local used, first, stop, oldestUs = liveBuckets(counts, windowMs)
    local remaining = rules[n].limit - used - cost
    if remaining < 0 then return describe(counts, rules) end
    local part, size = charged(counts, windowMs, used, first, stop, cost, windowMs * 1000)
    local resetMs = size == 1 and windowMs or ceil((oldestUs - nowUs) / 1000)
    if remaining < least or (remaining == least and resetMs > leastResetMs) then
      least, leastResetMs, leastRule = remaining, resetMs, n - 1
    end
    parts = parts .. part
  end
  local others, expiresAt = otherParts(counts, request)
  redis.call('SET', key, parts .. others, 'PXAT', expiresAt)
  return { least, leastResetMs, leastRule }
end

local requests, replies = {}, answered or { 'ok' }
local shared = ARGV[1] ~= '' and table.concat({ 'take', ARGV[3] or 1, ARGV[1], ARGV[2] }, ' ')
for n = #replies, #KEYS do
  local text = shared or ARGV[n + 1]
  requests[text] = requests[text] or parse(text)
  replies[n + 1] = take(KEYS[n], requests[text])
end
return replies
