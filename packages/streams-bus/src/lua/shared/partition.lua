-- Starts a script on one partition: checks the keys' types and the topic's format before any write.
-- Most scripts also have `marks`: facts about stored entries, each scored by a time that is no earlier
-- than its entry's, so that retention removes it no sooner than the entry.
local stream, meta, marks = KEYS[1], KEYS[2], KEYS[5]
local partitions = ARGV[1]
-- A partition in format 1 is read as it is. Its groups are not: see upgrade.lua.
local FORMAT = '2'

-- Gives the problem if a key from KEYS[first] on exists with another type.
local function findWrongType(first, types)
  for i, expected in ipairs(types) do
    local key = KEYS[first + i - 1]
    local found = redis.call('TYPE', key).ok
    if found ~= 'none' and found ~= expected then return { 'CORRUPT_DATA', key } end
  end
end

local problem = findWrongType(1, { 'stream', 'hash' })
if problem then return problem end

local storedFormat, storedPartitions, lastLarge, lastPriority, nextDue, nextTick, hasIdle = unpack(
  redis.call('HMGET', meta, 'format', 'partitions', 'lastLarge', 'lastPriority', 'nextDue', 'nextTick', 'idle')
)
if not storedFormat and redis.call('EXISTS', meta) == 1 then return { 'CORRUPT_DATA', meta } end
if storedFormat and ((storedFormat ~= FORMAT and storedFormat ~= '1') or storedPartitions ~= partitions) then
  return { 'FORMAT_MISMATCH', meta, storedFormat, storedPartitions }
end

local function storeFormat()
  if storedFormat ~= FORMAT then redis.call('HSET', meta, 'format', FORMAT, 'partitions', partitions) end
  storedFormat = FORMAT
end

local function hasGroup(group)
  local reply = redis.pcall('XPENDING', stream, group, '-', '-', 1)
  return not (reply.err and string.find(reply.err, 'NOGROUP', 1, true))
end

local function groupsOfStream()
  local groups = redis.call('EXISTS', stream) == 1 and redis.call('XINFO', 'GROUPS', stream) or {}
  for i, info in ipairs(groups) do groups[i] = byName(info) end
  return groups
end

local function lastIdOf(key)
  local last = redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)[1]
  return last and last[1] or '0-0'
end

-- The time until a delayed message or a schedule is due, or false if there is neither.
local function msUntilPromotion(now)
  if not nextDue and not nextTick then return false end
  return math.max(math.min(nextDue or math.huge, nextTick or math.huge) - now, 0)
end

local function setOrRemove(hash, field, value)
  if value then redis.call('HSET', hash, field, value) else redis.call('HDEL', hash, field) end
end

-- WAIT confirms only what this connection wrote, and an earlier call may have done this one's work.
local function confirmEarlierWrites()
  if not storedFormat then return end
  -- A server at maxmemory allows a removal, even of nothing, and then the rest of the script.
  redis.call('HDEL', meta, '')
  redis.call('HSET', meta, 'format', storedFormat)
end
