-- Follows partition.lua in a script on one group.
--
-- An entry stays pending from its first read until it is acknowledged or dead. Its delivery count
-- is the number of its attempts. It belongs to a consumer, or to WAITING while it is in `due` or
-- behind another entry of its key.
--
-- While its slot migrates, Redis fails a script at its first command on a key that the script has
-- emptied, and keeps the writes before it. So whatever may empty a key is the last command on it.
local state, leases, due, lines, dead, deadIndex = unpack(KEYS, 3, 8)
local group = ARGV[2]
local WAITING = 'waiting'

problem = foreignKey(3, { 'hash', 'zset', 'zset', 'hash', 'stream', 'hash' })
if problem then return problem end

local function hasGroup()
  local reply = redis.pcall('XPENDING', stream, group, '-', '-', 1)
  return not (reply.err and string.find(reply.err, 'NOGROUP', 1, true))
end

-- Gives the entry's owner, attempts and idle time, or nothing if it is not pending.
local function pendingOf(id)
  local row = redis.call('XPENDING', stream, group, id, id, 1)[1]
  if row then return row[2], row[4], row[3] end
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

local function putBack(id, attempts, dueAt)
  assign(id, WAITING, attempts)
  redis.call('ZADD', due, dueAt, id)
end

local function lastDeliveredId()
  for _, info in ipairs(groupsOfStream()) do
    if info.name == group then return info['last-delivered-id'] end
  end
end

-- -1 if nothing waits.
local function msUntilDue()
  local dueAt = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
  return dueAt and math.max(dueAt - nowMs, 0) or -1
end

local function liveConsumers()
  return redis.call('ZRANGEBYSCORE', leases, '(' .. digits(nowMs), '+inf')
end

-- DELCONSUMER would drop the entries of a consumer that has any. Its lease is the caller's to remove.
local function removeIfEmpty(name)
  if redis.call('XPENDING', stream, group, '-', '+', 1, name)[1] then return end
  redis.call('XGROUP', 'DELCONSUMER', stream, group, name)
  redis.call('HDEL', state, 'alone:' .. name, 'leaving:' .. name, 'turn:' .. name)
  return true
end

-- A full server lets a script go on once it has written. Consumers must go on, since their
-- acknowledgements are what lets retention free memory.
local function writeEvenIfFull()
  redis.call('HDEL', state, '')
end
