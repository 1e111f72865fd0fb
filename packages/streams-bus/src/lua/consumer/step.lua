-- The rest of a consumer's step, after settle.lua: requeues what is due, gives the consumer entries
-- within the limits, and says when to ask again. Returns the View of store/consumer.ts, and the rows.
-- What a lost reply carried is in `owned` at the next sync.
local view = { now = nowMs, notice = notice or nil, promoteInMs = msUntilPromotion(nowMs) or nil }
local isPaused = stored.paused or (tonumber(stored.seekingUntil) or 0) > nowMs
local hasActed = done > 0 or #ARGV > 4

local function listOwned()
  local hasNotes = redis.call('EXISTS', notes) == 1
  local owned, cancelled = {}, {}
  for i, row in ipairs(pendingWith(consumer, 100000)) do
    owned[i] = row[1]
    if hasNotes and stored.cancelled and (noteOf(row[1]) or {}).isCancelled then table.insert(cancelled, row[1]) end
  end
  view.owned, view.cancelled = table.concat(owned, ' '), cancelled[1] and cancelled
end

local function takeDue(timers)
  local members = redis.call('ZRANGEBYSCORE', timers, '-inf', now, 'LIMIT', 0, 200)
  callWithAll('ZREM', timers, members)
  hasActed = hasActed or members[1] ~= nil
  return members
end

local function requeueDue()
  for _, id in ipairs(takeDue(due)) do
    enqueue(id, release(id) or NO_KEY_AGAIN, (noteOf(id) or {}).priority or 0)
  end
  local keys = takeDue(limited)
  loadLanes(keys)
  for _, key in ipairs(keys) do laneOf(key).timerAt = 0 end
end

local groupRate = { used = 0, log = '' }
if step.perGroup.limit and stored.rate then
  groupRate = { used = struct.unpack('>I4', stored.rate), log = string.sub(stored.rate, 5) }
  dropExpired(groupRate)
end

local function roomInGroup()
  local concurrency, limit = step.perGroup.concurrency, step.perGroup.limit
  local running = concurrency and select(2, countPending())
  return math.max(math.min(concurrency and concurrency - running or math.huge, limit and limit - groupRate.used or math.huge), 0)
end

local function hasKeys()
  saveLanes()
  local count = redis.call('HLEN', lanes)
  return count > 2 or (count > 0 and count > redis.call('HEXISTS', lanes, NO_KEY) + redis.call('HEXISTS', lanes, NO_KEY_AGAIN))
end

-- A message with a priority is found by reading up to it. Others wait for that, but not for long.
local function isLookingForPriority()
  local MAX_WITHHELD_MS = 1000
  if isUnread(lastPriority) then readNew(false) end
  store('withheldAt', isUnread(lastPriority) and (stored.withheldAt or now) or false)
  return stored.withheldAt and now - stored.withheldAt < MAX_WITHHELD_MS
end

-- Gives whether there is more for a consumer to do now.
local function fetch()
  local groupRoom = roomInGroup()
  if isLookingForPriority() then return true end
  room = math.min(step.count, groupRoom)
  if step.open then extendRuns(step.open) end
  if takeTurns(0) then
    readNew(true)
    -- What is unread goes before a negative priority.
    takeTurns(isDrained and -MAX_PRIORITY or 0)
  elseif rows[1] and (hasKeys() or redis.call('HEXISTS', lanes, NO_KEY) == 0) then
    -- New lanes must get into the turns. This reads less than was taken, so that a fast consumer
    -- empties the queue and comes back to entries that need no waiting.
    readNew(false, math.ceil(#rows / 2))
  end
  if step.perGroup.limit and rows[1] then
    logStarts(groupRate, #rows, step.perGroup)
    store('rate', struct.pack('>I4', groupRate.used) .. groupRate.log)
  end

  -- While the handlers or the limits are slower than the stream, the time goes into reading ahead.
  -- That is how a key gets its turn from behind another's backlog.
  local isGroupFull, readsAhead = #rows >= groupRoom, not isDrained and hasKeys()
  if readsAhead and (step.isSlow or isGroupFull) then readNew(false) end
  saveLanes()
  local hasUnread = not isDrained
    and (hasRead or isUnread(lastLarge) or redis.call('XRANGE', stream, '(' .. stored.readTo, '+', 'COUNT', 1)[1] ~= nil)
  view.readsAhead = readsAhead and hasUnread or nil
  if isGroupFull then return view.readsAhead end
  return hasUnread or redis.call('EXISTS', turns) == 1
end

local function msUntilDue()
  local at = step.perGroup.limit and groupRate.used >= step.perGroup.limit and firstExpiry(groupRate) or math.huge
  for _, timers in ipairs(redis.call('EXISTS', due, limited) > 0 and { due, limited } or {}) do
    at = math.min(at, redis.call('ZRANGE', timers, 0, 0, 'WITHSCORES')[2] or at)
  end
  return at < math.huge and math.max(at - now, 0) or nil
end

-- Lists the consumer as idle, or passes on to an idle one what it leaves. See idle.lua.
local function takeOrLeavePlace(hasWork, dueInMs)
  local MAX_LIST_BYTES, SOON_MS = 2048, 1000
  local before = idleConsumers()
  local list = without(before, consumer)
  local wasIdle = list ~= before
  view.isIdle = not hasWork and (#rows < step.count or (step.count == 0 and wasIdle))
  if view.isIdle and wasIdle then
    list = before
    -- If all of them kept the time, every retry would wake them all.
    local isFirst = string.sub(list, 1, #consumer + 1) == consumer .. ' '
    if not (isFirst or hasActed or step.keepsTime) then dueInMs = nil end
  elseif view.isIdle then
    list = (#list < MAX_LIST_BYTES and list or string.match(list, ' (.*)')) .. consumer .. ' '
  elseif hasWork or (dueInMs and dueInMs < SOON_MS and (hasActed or not wasIdle)) then
    list = wakeFirst(list)
  end
  if list ~= before then saveIdle(list) end
  view.dueInMs = dueInMs
end

if step.isSync or notice then listOwned() end
if step.isSync then view.hasOrphans = recover(step.minIdleMs, step.recoverCount) or nil end
local hasWork = false
if not isPaused then
  if not wasQuiet then requeueDue() end
  hasWork = fetch()
end
saveLanes()
setMany(held, newlyHeld)
hasActed = hasActed or rows[1] ~= nil
takeOrLeavePlace(hasWork, not isPaused and msUntilDue() or nil)

view.isPaused, view.nextBytes = isPaused and true or nil, nextBytes or nil
view.refused, view.deleted = refused[1] and refused, deleted[1] and deleted
-- A client parses one text several times faster than nested lists. A large one would cost memory here.
return { 'OK', cjson.encode(view), rows[1] and rowBytes < 262144 and cjson.encode(rows) or rows }
