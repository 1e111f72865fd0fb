-- In an ordered group, the pending entries of one message key form a queue: a linked list in the hash
-- `queues`. A consumer is given only the first, or for a batch the first few at once, so the order
-- holds whoever reads the partition.
--
-- A command for each field would take most of a script's time. So fields are read ahead, and changes
-- wait for `saveQueues`, which a script must call once, after its last change.
local MANY_WRITES = 32
local cached, changed, match = {}, {}, string.match
-- The entries that have become the first of their queues.
local freed = {}

local function readAhead(names)
  if not names[1] then return end
  local values = redis.call('HMGET', queues, unpack(names))
  for i = 1, #names do
    if cached[names[i]] == nil then cached[names[i]] = values[i] end
  end
end

local function queueField(name)
  local value = cached[name]
  if value ~= nil then return value end
  cached[name] = redis.call('HGET', queues, name)
  return cached[name]
end

-- False removes the field.
local function setQueueField(name, value)
  cached[name], changed[name] = value, true
end

local function makeFreedDue()
  local scored, now = {}, digits(nowMs)
  for id in pairs(freed) do
    scored[#scored + 1] = now
    scored[#scored + 1] = id
  end
  -- One that has failed since keeps its back-off.
  if scored[1] then redis.call('ZADD', due, 'NX', unpack(scored)) end
  freed = {}
end

local function saveQueues()
  makeFreedDue()
  local written, removed, w, r = {}, {}, 0, 0
  for name in pairs(changed) do
    if cached[name] then
      written[w + 1], written[w + 2], w = name, cached[name], w + 2
    else
      removed[r + 1], r = name, r + 1
    end
  end
  -- Redis searches a small hash from its start for each field, until a long value makes it a table.
  if w > MANY_WRITES then
    written[w + 1], written[w + 2], removed[r + 1], r = '', string.rep(' ', 256), '', r + 1
  end
  if w > 0 then redis.call('HSET', queues, unpack(written)) end
  if r > 0 then redis.call('HDEL', queues, unpack(removed)) end
end

-- Gives the first entry, the last and the length, or nothing.
local function queueAt(lineField)
  local queue = queueField(lineField)
  if queue then return match(queue, '^(%S+) (%S+) (%d+)') end
end

-- Whether an earlier entry of its key is still pending.
local function isQueuedBehind(id)
  local key = queueField('key:' .. id)
  return key and queueAt('line:' .. key) ~= id
end

-- Takes the entry out of its queue, and frees the next one. Gives false if it is not the first.
-- A caller that has built the names of the two fields passes them, since that is costly.
local function dequeue(id, keyField, lineField)
  keyField = keyField or 'key:' .. id
  local key = queueField(keyField)
  if not key then return true end
  lineField = lineField or 'line:' .. key
  local first, last, length = queueAt(lineField)
  if first ~= id then return false end
  local following = last ~= id and queueField('next:' .. id)
  if freed[id] then freed[id] = nil end
  setQueueField(keyField, false)
  setQueueField(lineField, following and following .. ' ' .. last .. ' ' .. digits(length - 1))
  if following then
    setQueueField('next:' .. id, false)
    freed[following] = true
  end
  return true
end

local isKnownPending = {}

-- Gives the entry before it in its queue, or nothing if it is the first.
local function enqueue(id, key, lineField)
  local first, last, length = queueAt(lineField)
  if first and not isKnownPending[first] then
    isKnownPending[first] = pendingOf(first)
    -- If someone acknowledged the first entry by hand, no consumer may be left to dequeue it.
    if not isKnownPending[first] then
      dequeue(first)
      first, last, length = queueAt(lineField)
    end
  end
  local keyField = 'key:' .. id
  -- After an XGROUP SETID, an entry that is queued can be read again.
  if first and queueField(keyField) then return first ~= id and '' or nil end
  setQueueField(keyField, key)
  if last then setQueueField('next:' .. last, id) end
  setQueueField(lineField, first and first .. ' ' .. id .. ' ' .. digits(length + 1) or id .. ' ' .. id .. ' 1')
  return last
end

local function finish(id)
  redis.call('XACK', stream, group, id)
  dequeue(id)
end

-- Gives nothing if someone has deleted the entry. One behind another of its key is due when that ends.
local function requeue(id, attempts, dueAt)
  if not assign(id, WAITING, attempts) then return end
  if not isQueuedBehind(id) then redis.call('ZADD', due, dueAt, id) end
  return true
end
