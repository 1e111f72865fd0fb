-- Removes entries that every group has acknowledged and that are `keepMs` old. With no group,
-- nobody has read them yet. Returns whether there may be more to remove. Safe to send twice.
local keepMs, isRoutine = tonumber(ARGV[2]), ARGV[3] == '1'
local LIMIT = 10000
problem = findWrongType(5, { 'zset' })
if problem then return problem end

-- Every consumer asks about once a second, and one look at the groups serves them all.
local trimmedAt, sweptTo = unpack(redis.call('HMGET', meta, 'trimmedAt', 'sweptTo'))
if isRoutine and math.abs(nowMs - (trimmedAt or 0)) < 500 then return { 'OK', false } end

local groups = groupsOfStream()
if #groups == 0 or keepMs > nowMs then return { 'OK', false } end

local firstKept = digits(nowMs - keepMs + 1) .. '-0'
local function keepFrom(id)
  if isBefore(id, firstKept) then firstKept = id end
end

-- Computed, because to look the next entry up would copy its payload.
local function successorOf(id)
  local ms, sequence = string.match(id, '(%d+)-(%d+)')
  if sequence == '18446744073709551615' then return digits(ms + 1) .. '-0' end
  -- Lua cannot count this high, so one more entry is kept.
  if #sequence > 14 then return id end
  return ms .. '-' .. digits(sequence + 1)
end

for _, group in ipairs(groups) do keepFrom(successorOf(group['last-delivered-id'])) end
local firstTooNew, busy = firstKept, {}
for _, group in ipairs(groups) do
  if group.pending > 0 then
    busy[#busy + 1] = group.name
    keepFrom(redis.call('XPENDING', stream, group.name, '-', '+', 1)[1][1])
  end
end

-- Removes acknowledged entries from between the pending ones, a page at a time and round and round.
-- Gives whether it is worth going on at once.
local function sweep()
  local isInRange = sweptTo and isBefore(firstKept, sweptTo) and isBefore(sweptTo, firstTooNew)
  local ids, isPending, removed = {}, {}, {}
  local after = scan(isInRange and sweptTo or firstKept, '(' .. firstTooNew, math.min(2000 / #busy, 500), function(id)
    ids[#ids + 1] = id
  end)
  setOrRemove(meta, 'sweptTo', after)
  for _, name in ipairs(ids[1] and busy or {}) do
    local pending = redis.call('XPENDING', stream, name, ids[1], ids[#ids], #ids + 1)
    -- Someone has deleted pending entries, so the list may be cut short.
    if #pending > #ids then return false end
    for _, row in ipairs(pending) do isPending[row[1]] = true end
  end
  for _, id in ipairs(ids) do
    if not isPending[id] then removed[#removed + 1] = id end
  end
  return removed[1] ~= nil and redis.call('XDEL', stream, unpack(removed)) > 0 and after ~= false
end

-- Only the rough form takes a limit. The exact one then has part of one node left to do.
if redis.call('XTRIM', stream, 'MINID', '~', firstKept, 'LIMIT', LIMIT) > LIMIT / 2 then
  return { 'OK', true }
end
redis.call('XTRIM', stream, 'MINID', firstKept)
-- With no format stored, `meta` must stay missing.
if not storedFormat then return { 'OK', false } end
redis.call('HSET', meta, 'trimmedAt', digits(nowMs))
local hasMore = firstKept ~= firstTooNew and sweep()
local firstTime = redis.call('XLEN', stream) == 0 and digits(nowMs) or timeOf(firstKept)
local outdated = math.min(redis.call('ZCOUNT', marks, '-inf', '(' .. firstTime), LIMIT / 2)
if outdated > 0 then redis.call('ZREMRANGEBYRANK', marks, 0, outdated - 1) end
return { 'OK', hasMore or outdated == LIMIT / 2 }
