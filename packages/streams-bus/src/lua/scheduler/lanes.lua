-- A lane is the messages of one key. Those with no key have two lanes with no limits: one for new
-- messages, and one for those that come again, so that neither kind starves the other.
--
--   queue    every waiting entry, sorted by lane, priority and stream id
--   lanes    each lane's counts, pause and rate log
--   turns    the lanes that can start a message, by priority and then by when they last had a turn
--   limited  the lanes that wait for a time: for their rate or their pause, or to be forgotten
--
-- A command for each change would take most of a script's time, so changes wait for `saveLanes`.
local NO_KEY, NO_KEY_AGAIN = '', '\255'
local LANE, MAX_PRIORITY, NOT_IN_TURNS, TURNS = '>I4I4I4hhddI4', 1000, 9999, 2 ^ 40
local EMPTY = struct.pack(LANE, 0, 0, 0, 0, NOT_IN_TURNS, 0, 0, 0)
local ONE_RUNNING = struct.pack(LANE, 0, 1, 0, 0, NOT_IN_TURNS, 0, 0, 0)
-- Only a consumer knows the limits. Other scripts put a lane in `turns`, and its turn checks them.
local perKey = {}
-- By key: a lane's text, or false if it has none, and then its table once that has been needed.
local packed, loaded = {}, {}
local changed, repacked, queued, unqueued = {}, {}, {}, {}
local turn, hasSavedLanes = tonumber(stored.turn) or 0, false

-- Lua can pass only some thousands of arguments.
local function callWithAll(command, key, values)
  for i = 1, #values, 2000 do redis.call(command, key, unpack(values, i, math.min(i + 1999, #values))) end
end

-- Redis searches a small hash from its start for each field, until a long value makes it a table.
local function setMany(hash, values)
  local isMany = #values > 64
  if isMany then redis.call('HSET', hash, '\254', string.rep(' ', 256)) end
  callWithAll('HSET', hash, values)
  if isMany then redis.call('HDEL', hash, '\254') end
end

-- Reads many lanes with one command.
local function loadLanes(keys)
  local values = keys[1] and redis.call('HMGET', lanes, unpack(keys))
  for i = 1, #keys do
    if packed[keys[i]] == nil then packed[keys[i]] = values[i] end
  end
end

local function readLane(key)
  if loaded[key] then return loaded[key] end
  if packed[key] == nil then loadLanes({ key }) end
  local text = packed[key] or EMPTY
  local waiting, running, retrying, priority, inTurnsAs, pausedUntil, timerAt, used, logAt = struct.unpack(LANE, text)
  -- `priority` is at least that of its first entry.
  local lane = {
    key = key, waiting = waiting, running = running, retrying = retrying, priority = priority, inTurnsAs = inTurnsAs,
    pausedUntil = pausedUntil, timerAt = timerAt, used = used, log = used > 0 and string.sub(text, logAt) or '',
    turn = false, hadTurn = false, page = false,
  }
  if used > 0 then dropExpired(lane) end
  loaded[key] = lane
  return lane
end

-- Most lanes only go from no text to ONE_RUNNING and back, which needs no table. False for any other.
local function swapLane(key, from, to)
  if packed[key] ~= from or loaded[key] then return false end
  packed[key], repacked[#repacked + 1] = to, key
  return true
end

-- Gives a lane that is about to be changed.
local function laneOf(key)
  local lane = loaded[key] or readLane(key)
  if not lane.turn then
    turn = turn + 1
    lane.turn, changed[#changed + 1] = turn, lane
  end
  return lane
end

local function hasKey(lane)
  return lane.key ~= NO_KEY and lane.key ~= NO_KEY_AGAIN
end

-- To keep a key in order, a message that waits for its retry keeps its place.
local function hasFreePlace(lane)
  local most = perKey.concurrency
  return not most or lane.running + (most == 1 and lane.retrying or 0) < most
end

-- From when its pause and its rate allow a start.
local function allowedAt(lane)
  if perKey.limit and lane.used >= perKey.limit then return math.max(firstExpiry(lane), lane.pausedUntil) end
  return lane.pausedUntil
end

local function prefixOf(key)
  return #key .. ':' .. key
end

-- Each part of the stream id follows a letter for its length, so that bytes sort as numbers do.
local function memberOf(key, priority, id)
  local ms, sequence = string.match(id, '(%d+)-(%d+)')
  local rank = priority == 0 and '5000' or digits(5000 - priority)
  return prefixOf(key) .. rank .. string.char(64 + #ms) .. ms .. string.char(64 + #sequence) .. sequence
end

-- Gives the priority and the stream id.
local function partsOfMember(member, prefix)
  local rank, ms, sequence = string.match(member, '^(%d+)%u(%d+)%u(%d+)$', #prefix + 1)
  return 5000 - rank, ms .. '-' .. sequence
end

-- Another program may have written anything.
local function priorityOf(text)
  local priority = text and string.match(text, '^%-?%d+$')
  return priority and math.max(math.min(priority, MAX_PRIORITY), -MAX_PRIORITY) or 0
end

-- The entry must belong to WAITING by the end of the script.
local function enqueue(id, key, priority)
  local lane, n = laneOf(key), #queued
  if lane.waiting == 0 or priority > lane.priority then lane.priority = priority end
  lane.waiting = lane.waiting + 1
  queued[n + 1], queued[n + 2] = '0', memberOf(key, priority, id)
end

local function append(list, first, second)
  local n = #list
  list[n + 1], list[n + 2] = first, second
end

local function saveLanes()
  if not changed[1] and not repacked[1] then return end
  local written, forgotten, inTurns, outOfTurns, timers = {}, {}, {}, {}, {}
  local w, f = 0, 0
  for i = 1, #repacked do
    local key = repacked[i]
    if loaded[key] then -- It is among the changed.
    elseif packed[key] then written[w + 1], written[w + 2], w = key, packed[key], w + 2
    else forgotten[f + 1], f = key, f + 1 end
  end
  for _, lane in ipairs(changed) do
    local key, timerAt = lane.key, false
    local hasNext = lane.waiting > 0 and hasFreePlace(lane)
    local isEmpty = lane.waiting + lane.running + lane.retrying == 0
    if hasNext and allowedAt(lane) <= now then
      if lane.hadTurn or lane.inTurnsAs ~= lane.priority then append(inTurns, lane.turn % TURNS - lane.priority * TURNS, key) end
      lane.inTurnsAs = lane.priority
    else
      if lane.inTurnsAs ~= NOT_IN_TURNS then outOfTurns[#outOfTurns + 1] = key end
      lane.inTurnsAs = NOT_IN_TURNS
      timerAt = hasNext and allowedAt(lane) or isEmpty and math.max(lane.pausedUntil, lastExpiry(lane))
    end
    local needsTimer = timerAt and timerAt > now
    -- An earlier timer will do, since the lane is then looked at again.
    if needsTimer and (lane.timerAt == 0 or timerAt < lane.timerAt) then
      lane.timerAt = timerAt
      append(timers, timerAt, key)
    end
    if isEmpty and not needsTimer then
      forgotten[f + 1], f = key, f + 1
    else
      written[w + 1], written[w + 2], w = key, struct.pack(
        LANE, lane.waiting, lane.running, lane.retrying, lane.priority, lane.inTurnsAs, lane.pausedUntil, lane.timerAt, lane.used
      ) .. lane.log, w + 2
    end
    lane.turn, lane.hadTurn, lane.page = false, false, false
  end
  callWithAll('ZADD', queue, queued)
  callWithAll('ZREM', queue, unqueued)
  setMany(lanes, written)
  callWithAll('HDEL', lanes, forgotten)
  callWithAll('ZADD', turns, inTurns)
  callWithAll('ZREM', turns, outOfTurns)
  callWithAll('ZADD', limited, timers)
  if inTurns[1] then store('turn', turn % TURNS) end
  changed, repacked, queued, unqueued, hasSavedLanes = {}, {}, {}, {}, true
end
