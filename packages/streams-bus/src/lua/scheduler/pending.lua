-- Moves a pending entry out of the state that it is in. `held` has the owner and the key of each entry
-- that takes up a place of its key: it runs, or it waits for a retry.

-- The ids of pending entries that someone has deleted from the stream.
local deleted = {}

local function assign(id, owner, attempts)
  redis.call('XCLAIM', stream, group, owner, 0, id, 'RETRYCOUNT', attempts, 'JUSTID')
end

local function hold(id, owner, key)
  local lane, count = laneOf(key), owner == WAITING and 'retrying' or 'running'
  lane[count] = lane[count] + 1
  redis.call('HSET', held, id, owner .. ' ' .. key)
end

-- Gives the entry's key, if it had a place.
local function release(id)
  local owner, key = string.match(redis.call('HGET', held, id) or '', '^(%S+) (.*)$')
  if not key then return end
  local lane, count = laneOf(key), owner == WAITING and 'retrying' or 'running'
  lane[count] = math.max(lane[count] - 1, 0)
  redis.call('HDEL', held, id)
  return key
end

local function finish(id)
  redis.call('XACK', stream, group, id)
  redis.call('HDEL', notes, id)
  release(id)
end

local function skipDeleted(id)
  finish(id)
  deleted[#deleted + 1] = id
end

-- Takes an entry from its consumer, to run again after `delayMs`. Gives its size and key.
local function requeue(id, note, delayMs)
  local fields = fieldsOf(id)
  if not fields then return 0, skipDeleted(id) end
  if note.isCancelled then return 0, finish(id) end
  local values = valuesOf(fields)
  local key, priority = values.key, priorityOf(values.priority)
  release(id)
  assign(id, WAITING, note.attempts or 0)
  if delayMs > 0 then
    note.priority = priority
    redis.call('ZADD', due, digits(now + delayMs), id)
    if key then hold(id, WAITING, key) end
  else
    enqueue(id, key or next(note) and NO_KEY_AGAIN or NO_KEY, priority)
  end
  saveNote(id, note)
  return bytesOf(fields), key
end

-- Takes an entry that belongs to WAITING out of where it waits, before it is finished.
local function withdraw(id, values)
  if redis.call('ZREM', due, id) == 1 then return end
  for _, key in ipairs(values.key and { values.key } or { NO_KEY, NO_KEY_AGAIN }) do
    if redis.call('ZREM', queue, memberOf(key, priorityOf(values.priority), id)) == 1 then
      local lane = laneOf(key)
      lane.waiting = lane.waiting - 1
    end
  end
end

-- For a script that is no consumer's, and may have made a lane ready.
local function saveAndWake()
  saveLanes()
  if redis.call('EXISTS', turns) == 1 then saveIdle(wakeFirst(idleConsumers())) end
end
