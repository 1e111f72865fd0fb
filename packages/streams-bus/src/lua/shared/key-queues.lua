-- In an ordered group, the pending entries of one message key form a queue: a linked list in the hash
-- `queues`. Only the first is ever given to a consumer, so the order holds whoever reads the partition.

-- Gives the first entry, the last and the length, or nothing.
local function queueOf(key)
  local queue = redis.call('HGET', queues, 'line:' .. key)
  if not queue then return end
  local first, last, length = string.match(queue, '(%S+) (%S+) (%d+)')
  return first, last, tonumber(length)
end

local function saveQueue(key, first, last, length)
  redis.call('HSET', queues, 'line:' .. key, first .. ' ' .. last .. ' ' .. length)
end

-- A placeholder field keeps the hash from becoming empty, until the script calls `removePlaceholder`.
local hasPlaceholder = false

local function removePlaceholder()
  if hasPlaceholder then redis.call('HDEL', queues, '') end
end

-- If the entry is the first of its queue, makes the next one due.
local function dequeue(id)
  local key, following = unpack(redis.call('HMGET', queues, 'key:' .. id, 'next:' .. id))
  if not key then return end
  local first, last, length = queueOf(key)
  if first ~= id then return end
  if not hasPlaceholder then redis.call('HSET', queues, '', '') end
  hasPlaceholder = true
  redis.call('HDEL', queues, 'key:' .. id, 'next:' .. id, 'line:' .. key)
  if not following then return end
  saveQueue(key, following, last, length - 1)
  redis.call('ZADD', due, nowMs, following)
end

-- Gives whether the entry is the first.
local function enqueue(id, key)
  local first, last, length = queueOf(key)
  -- If someone acknowledged the first entry by hand, no consumer may be left to dequeue it.
  if first and not pendingOf(first) then
    dequeue(first)
    first, last, length = queueOf(key)
  end
  -- After an XGROUP SETID, an entry that is queued can be read again.
  if redis.call('HSETNX', queues, 'key:' .. id, key) == 0 then return first == id end
  if last then redis.call('HSET', queues, 'next:' .. last, id) end
  saveQueue(key, first or id, id, (length or 0) + 1)
  return not first
end

local function finish(id)
  redis.call('XACK', stream, group, id)
  dequeue(id)
end
