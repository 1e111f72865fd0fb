-- Starts a script on one partition: checks the keys' types and the topic's format before any write.
-- Every reply is a list that starts with 'OK' or with a problem.
local stream, meta = KEYS[1], KEYS[2]
local partitions = ARGV[1]
local FORMAT = '1'

-- Gives the problem if a key from KEYS[first] on exists with another type.
local function foreignKey(first, types)
  for i, expected in ipairs(types) do
    local key = KEYS[first + i - 1]
    local found = redis.call('TYPE', key).ok
    if found ~= 'none' and found ~= expected then return { 'CORRUPT_DATA', key } end
  end
end

local problem = foreignKey(1, { 'stream', 'hash' })
if problem then return problem end

local stored = redis.call('HMGET', meta, 'format', 'partitions', 'lastLarge')
if not stored[1] and redis.call('EXISTS', meta) == 1 then return { 'CORRUPT_DATA', meta } end
if stored[1] and (stored[1] ~= FORMAT or stored[2] ~= partitions) then
  return { 'FORMAT_MISMATCH', meta, stored[1], stored[2] }
end

local function storeFormat()
  if not stored[1] then redis.call('HSET', meta, 'format', FORMAT, 'partitions', partitions) end
end

-- From { name, value, name, value }, as entries and XINFO come.
local function byName(list)
  local values = {}
  for i = 1, #list, 2 do values[list[i]] = list[i + 1] end
  return values
end

local function groupsOfStream()
  local groups = redis.call('EXISTS', stream) == 1 and redis.call('XINFO', 'GROUPS', stream) or {}
  for i, info in ipairs(groups) do groups[i] = byName(info) end
  return groups
end

local function isBefore(a, b)
  local aMs, aSequence = string.match(a, '(%d+)-(%d+)')
  local bMs, bSequence = string.match(b, '(%d+)-(%d+)')
  if aMs ~= bMs then return tonumber(aMs) < tonumber(bMs) end
  return tonumber(aSequence) < tonumber(bSequence)
end

local function lastIdOf(key)
  local last = redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)[1]
  return last and last[1] or '0-0'
end
