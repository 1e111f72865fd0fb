-- Follows partition.lua in a script on one group.
--
-- An entry stays pending from its first read until it is acknowledged or dead. Its delivery count
-- is the number of its attempts. It belongs to a consumer, or to WAITING while it is in `due` or
-- behind another entry of its key.
--
-- While its slot migrates, Redis fails a script at its first command on a key that the script has
-- emptied, and keeps the writes before it. So whatever may empty a key is the last command on it.
local state, leases, due, queues, dead, deadIndex = unpack(KEYS, 3, 8)
local group = ARGV[2]
local WAITING = 'waiting'

problem = findWrongType(3, { 'hash', 'zset', 'zset', 'hash', 'stream', 'hash' })
if problem then return problem end

local function hasGroup()
  local reply = redis.pcall('XPENDING', stream, group, '-', '-', 1)
  return not (reply.err and string.find(reply.err, 'NOGROUP', 1, true))
end

-- Gives the entry's owner and attempts, or nothing if it is not pending.
local function pendingOf(id)
  local row = redis.call('XPENDING', stream, group, id, id, 1)[1]
  if row then return row[2], row[4] end
end

-- Gives { id, attempts } for the entries that a consumer owns.
local function pendingWith(consumer, limit, minIdleMs)
  local rows = redis.call('XPENDING', stream, group, 'IDLE', minIdleMs or 0, '-', '+', limit, consumer)
  for i, row in ipairs(rows) do rows[i] = { row[1], row[4] } end
  return rows
end

local function fieldsOf(id)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  return entry and entry[2]
end

-- An entry's fields by name. An empty one counts as absent.
local function valuesOf(fields)
  local values = byName(fields)
  for name, value in pairs(values) do
    if value == '' then values[name] = nil end
  end
  return values
end

-- From Redis 7 on, gives nothing if someone has deleted the entry.
local function assign(id, owner, attempts)
  return redis.call('XCLAIM', stream, group, owner, 0, id, 'RETRYCOUNT', attempts, 'JUSTID')[1]
end

local function groupInfo()
  for _, info in ipairs(groupsOfStream()) do
    if info.name == group then return info end
  end
end

-- False if nothing waits.
local function msUntilDue()
  local dueAt = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  return dueAt and math.max(dueAt - nowMs, 0) or false
end

-- The group notes its longest lease and retry delay, by which sync-group.lua sees a step of the clock.
local function noteLongest(field, ms)
  local longest = tonumber(redis.call('HGET', state, field))
  if not longest or ms > longest then redis.call('HSET', state, field, digits(ms)) end
end

local function liveConsumers()
  return redis.call('ZRANGEBYSCORE', leases, '(' .. digits(nowMs), '+inf')
end

local function hasLargeUnread()
  return lastLarge and isBefore(groupInfo()['last-delivered-id'], lastLarge)
end

-- DELCONSUMER would drop the entries of a consumer that has any. Its lease is the caller's to remove.
local function removeIfEmpty(name)
  if pendingWith(name, 1)[1] then return end
  redis.call('XGROUP', 'DELCONSUMER', stream, group, name)
  redis.call('HDEL', state, 'alone:' .. name, 'leaving:' .. name, 'turn:' .. name, 'stopped:' .. name)
  return true
end

-- A full server refuses a script's first write, unless that is a removal, and then allows the rest.
-- Consumers must carry on there, since only their acknowledgements let retention free memory.
local function writeEvenIfFull()
  redis.call('HDEL', state, '')
end
