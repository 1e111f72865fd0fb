-- Order. The pending entries of one key form a line, a linked list in the hash `lines`. Only the
-- first is ever given to a consumer, so the order does not rest on who reads the partition.

-- Gives the first entry, the last and the length, or nothing.
local function lineOf(key)
  local line = redis.call('HGET', lines, 'line:' .. key)
  if not line then return end
  local first, last, length = string.match(line, '(%S+) (%S+) (%d+)')
  return first, last, tonumber(length)
end

local function saveLine(key, first, last, length)
  redis.call('HSET', lines, 'line:' .. key, first .. ' ' .. last .. ' ' .. length)
end

-- A placeholder field keeps the hash from becoming empty, until the script calls `releaseLines`.
local hasPlaceholder = false

local function releaseLines()
  if hasPlaceholder then redis.call('HDEL', lines, '') end
end

-- If the entry is the first of a line, makes the next one due.
local function leaveLine(id)
  local key, following = unpack(redis.call('HMGET', lines, 'key:' .. id, 'next:' .. id))
  if not key then return end
  local first, last, length = lineOf(key)
  if first ~= id then return end
  if not hasPlaceholder then redis.call('HSET', lines, '', '') end
  hasPlaceholder = true
  redis.call('HDEL', lines, 'key:' .. id, 'next:' .. id, 'line:' .. key)
  if not following then return end
  saveLine(key, following, last, length - 1)
  redis.call('ZADD', due, nowMs, following)
end

-- Gives whether the entry is the first.
local function joinLine(id, key)
  local first, last, length = lineOf(key)
  -- Acknowledged by hand, so no consumer may be left to end its turn.
  if first and not pendingOf(first) then
    leaveLine(first)
    first, last, length = lineOf(key)
  end
  -- After an XGROUP SETID, an entry that is in line can be read again.
  if redis.call('HSETNX', lines, 'key:' .. id, key) == 0 then return first == id end
  if last then redis.call('HSET', lines, 'next:' .. last, id) end
  saveLine(key, first or id, id, (length or 0) + 1)
  return not first
end

local function finish(id)
  redis.call('XACK', stream, group, id)
  leaveLine(id)
end
