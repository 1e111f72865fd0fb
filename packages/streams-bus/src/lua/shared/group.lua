-- Follows partition.lua in a script on one group.
--
-- An entry is pending from its first read until it has ended. It belongs to a consumer, or to WAITING
-- while it is in `queue`, or in `due` for a retry. Its delivery count is the number of its attempts.
--
-- `formerLines` is a key of format 1. Since it is missing, Redis runs no such script while the slot
-- migrates, where a script would fail halfway at a key that it had emptied.
local state, leases, due, dead, deadIndex, queue, lanes, turns, limited, held, notes, formerLines = unpack(KEYS, 6, 17)
local group, GROUP_KEYS, WAITING = ARGV[2], 17, 'waiting'

-- A group that keeps up has no entry with a place or a history, and so none of the scheduler's keys.
local wasQuiet = redis.call('EXISTS', due, unpack(KEYS, 11, 16)) == 0
problem = findWrongType(5, { 'zset', 'hash', 'zset' }) or findWrongType(9, { 'stream', 'hash' })
if not wasQuiet then
  problem = problem or findWrongType(8, { 'zset' }) or findWrongType(11, { 'zset', 'hash', 'zset', 'zset', 'hash', 'hash' })
end
if problem then return problem end

-- The fields of `state` that are about the group as a whole.
local stored = {}
do
  local names = {
    'format', 'born', 'readTo', 'countedTo', 'unread', 'read', 'done', 'cancelled', 'turn', 'clock', 'skew',
    'paused', 'seekingUntil', 'rate', 'withheldAt',
  }
  for i, value in ipairs(redis.call('HMGET', state, unpack(names))) do stored[names[i]] = value end
end

-- False removes the field.
local function store(name, value)
  if type(value) == 'number' then value = digits(value) end
  if value ~= stored[name] then setOrRemove(state, name, value) end
  stored[name] = value
end

local function addTo(name, count)
  if count ~= 0 then store(name, (stored[name] or 0) + count) end
end

-- Retries and rates go by a clock that never steps back: the server's, and `skew` for its steps.
local now = math.max(nowMs + (stored.skew or 0), stored.clock or 0)

-- A script that changes a group's messages starts with this.
local function findGroupProblem(ifMissing)
  if not hasGroup(group) then return ifMissing end
  if stored.format ~= FORMAT then return { 'FORMAT_1' } end
end

-- A server at maxmemory refuses a script's first write, unless that is a removal, and then allows the rest.
-- Consumers must carry on there, since only their acknowledgements let retention free memory.
local function writeEvenIfFull()
  redis.call('HDEL', state, '')
end

local function lastDeliveredId()
  for _, info in ipairs(groupsOfStream()) do
    if info.name == group then return info['last-delivered-id'] end
  end
end

-- Gives the entry's owner, attempts and idle time, or nothing if it is not pending.
local function pendingOf(id)
  local row = redis.call('XPENDING', stream, group, id, id, 1)[1]
  if row then return row[2], row[4], row[3] end
end

local function pendingWith(consumer, limit)
  return redis.call('XPENDING', stream, group, '-', '+', limit, consumer)
end

-- Gives how many entries are pending, and how many of those are with a consumer.
local function countPending()
  local summary, running = redis.call('XPENDING', stream, group), 0
  for _, row in ipairs(summary[4] or {}) do
    if row[1] ~= WAITING then running = running + row[2] end
  end
  return summary[1], running, summary[2]
end

local function fieldsOf(id)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  return entry and entry[2]
end

local function messageIdOf(streamId, given)
  return given or string.match(stream, '(%d+)}$') .. '-' .. streamId
end

-- With the group's birth for its name, a mark does not pass to a later group of that name.
local function markOf(kind, id)
  return kind .. ' ' .. (stored.born or group) .. ' ' .. id
end

local function isCancelled(streamId, given)
  return stored.cancelled and redis.call('ZSCORE', marks, markOf('cancelled', messageIdOf(streamId, given)))
end

-- What is known of a pending entry that has a history: `attempts` before this delivery, `error`,
-- `progress`, `priority`, `crashes`, `alone` and `isCancelled`.
local function noteOf(id)
  local note = redis.call('HGET', notes, id)
  return note and cjson.decode(note)
end

local function saveNote(id, note)
  setOrRemove(notes, id, next(note) and cjson.encode(note))
end
