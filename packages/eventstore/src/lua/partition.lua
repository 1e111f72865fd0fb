-- What every script on a partition's events starts with. KEYS begins with the partition's keys, and
-- ARGV with the layout that the caller expects.
--
-- An aggregate is a list of records, `<recordedAt> <id> <payload>`, so its version is its length.
-- Once some are archived, the rest are in the list `recent`, after the count of those. If all are
-- archived, only its id is left.
-- A large record's entry in the log also has its size, so that a reader can keep its pages small.
local layoutKey, log, ids, erased, refused = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local layout, isDurable, channel, partition = ARGV[1], ARGV[2] == '1', ARGV[3], ARGV[4]

-- The types of a call's keys: the aggregate's events, requests and recent events, then the partition's own.
local TYPES = { 'list', 'hash', 'list', 'stream', 'zset', 'set', 'zset' }

local storedLayout = redis.pcall('GET', layoutKey)
if type(storedLayout) == 'table' then return storedLayout end
-- The last archived offset, or nil in format 1.
local archivedTo
if storedLayout and storedLayout ~= layout then
  local plain
  plain, archivedTo = parseLayout(storedLayout)
  if plain ~= layout then return { { 'FORMAT_MISMATCH', storedLayout } } end
end

-- The aggregate's version, or nil if it was erased. If it has archived events, the second result is
-- their count. If it has no others, both are 0, since only the archive knows. Without `recent`, the
-- two only tell whether it has archived events.
local function versionOf(events, recent, aggregate)
  local version = redis.call('LLEN', events)
  if version > 0 then return version end
  if redis.call('SISMEMBER', erased, aggregate) == 1 then return nil end
  if not redis.call('ZSCORE', ids, aggregate) then return 0 end
  -- It had events, and something other than `erase` removed them.
  if (archivedTo or 0) == 0 then corrupt(events) end
  local header = recent and redis.call('LINDEX', recent, 0)
  if not header then return 0, 0 end
  local base = tonumber(header) or corrupt(recent)
  return base + redis.call('LLEN', recent) - 1, base
end

-- The reply that sends the caller to the archive. `first` and `last` are a request's versions.
local function askArchive(version, base, first, last)
  local offset, mark = headOf(log)
  return { 'ARCHIVED', version, base, storedLayout, offset, mark, first, last }
end

-- The caller comes back with `<offset> <mark> <version>`: the head in that reply, and the aggregate's
-- version at the time. While the log has that entry, no later event can have been archived, so what the
-- caller has learnt still holds. Gives the version if it does.
local function versionIn(answer)
  local offset, mark, version = string.match(answer, '^(%d+) (%x+) (%d+)$')
  return offset and markAt(log, offset) == mark and tonumber(version) or nil
end

-- The time of the event at `version`, if its id is `idEnd` or ends in it. The aggregate is at version
-- `last`.
local function timeOf(events, last, version, idEnd)
  -- From the end, since Redis 6 walks the list from where it is told to.
  local record = redis.call('LINDEX', events, version == last and '-1' or digits(version - last - 1))
  if not record then return nil end
  local space = string.find(record, ' ', 1, true) or 0
  return string.sub(record, space + 37 - #idEnd, space + 36) == idEnd and string.sub(record, 1, space - 1)
end

-- A WAIT confirms only what precedes its own connection's last write. A repeated request changes
-- nothing, so it makes this harmless write to have the original one confirmed.
local function writeAgain()
  if isDurable then redis.call('SET', layoutKey, storedLayout or layout) end
end

-- The log's last offset, once this batch has added to it.
local head

-- A write that a failover lost can be resent to the same offset, behind other entries than before. If
-- it had the same mark there, a reader would miss those. So a mark is the caller's first 8 random
-- digits plus the time. `markOf` in records.ts does the same sum.
local function newMark(random)
  return string.format('%08x', (tonumber(string.sub(random, 1, 8), 16) + nowMs) % 4294967296)
end

local function pointerTo(version, mark, aggregate)
  return digits(version) .. ' ' .. mark .. ' ' .. aggregate
end

-- Call this before any other write of an event, because only it can still fail: on a server at maxmemory, or
-- when someone has trimmed the log. `origin` is the start of an event's id: for an import that of
-- this event, and for an erasure see erasure.lua.
local function addToLog(pointer, bytes, origin)
  local offset = (head or redis.call('XLEN', log) + math.max((archivedTo or 0) - 1, 0)) + 1
  local id, added = digits(offset), nil
  if origin then
    -- Readers take the second field for the size, whatever its name.
    added = redis.pcall('XADD', log, id, 'event', pointer, 'bytes', bytes > 1024 and bytes or '0', 'origin', origin)
  elseif bytes <= 1024 then
    added = redis.pcall('XADD', log, id, 'event', pointer)
  else
    added = redis.pcall('XADD', log, id, 'event', pointer, 'bytes', bytes)
  end
  if type(added) == 'table' then
    if string.find(added.err, 'ID specified', 1, true) then corrupt(log) end
    error(added)
  end
  head = offset
end

local function endBatch()
  if not head then return end
  if not storedLayout then redis.call('SET', layoutKey, layout) end
  -- Subscriptions also poll, so an ACL that forbids the channel costs only speed.
  redis.pcall('PUBLISH', channel, partition)
end

-- Runs the calls of a batch. Each has three keys, its count of arguments, and those arguments.
local function eachAggregate(handle)
  local replies, at = answered or {}, 5
  for _ = 1, #replies do at = at + ARGV[at] + 1 end
  for key = 6 + 3 * #replies, #KEYS, 3 do
    local count = tonumber(ARGV[at])
    local call = { KEYS[key], KEYS[key + 1], KEYS[key + 2], log, ids, erased, refused, unpack(ARGV, at + 1, at + count) }
    local reply, failure = runCall(TYPES, handle, call)
    if failure then return failure end
    replies[#replies + 1] = reply
    at = at + count + 1
  end
  endBatch()
  return replies
end
