-- Chooses the entries that a consumer gets: the lanes take turns, and a new entry whose lane is free
-- goes straight to the consumer. Each row is { id, fields, attempts so far, crashes, died alone }.
local rows, rowBytes, nextBytes, newlyHeld = {}, 0, false, {}
-- How many more it may get. An entry that is too large for it takes what is left.
local room = 0
-- Whether this script has read the stream to its end, and whether it has read at all.
local isDrained, hasRead = false, false

local isSimple = not perKey.limit and not step.takesRuns

local function mayStart(lane)
  -- An ordered batch has a run of one key's messages, which takes up one place.
  local hasPlace = hasFreePlace(lane) or (lane.isInRun and lane.retrying == 0)
  return hasPlace and allowedAt(lane) <= now
end

local function fits(bytes)
  if rowBytes + bytes <= step.bytes then return true end
  nextBytes, room = bytes, 0
  return false
end

local function give(row, bytes, key)
  rows[#rows + 1], rowBytes, room = row, rowBytes + bytes, room - 1
  if not key then return end
  append(newlyHeld, row[1], consumer .. ' ' .. key)
  if isSimple and swapLane(key, false, ONE_RUNNING) then return end
  local lane = laneOf(key)
  lane.running = lane.running + 1
  if step.takesRuns then lane.isInRun = (row[3] or 0) == 0 and not row[4] end
  if perKey.limit then logStarts(lane, 1, perKey) end
end

-- Whether a new entry of this key may start.
local function isFree(key)
  if not packed[key] and not loaded[key] then return true end
  local lane = laneOf(key)
  return lane.waiting == 0 and mayStart(lane)
end

-- The lane's first waiting entry. It reads `count` at a time.
local function peek(lane, prefix, count)
  local page = lane.page
  if not page or not page[lane.at] then
    local from = page and page[1] and '(' .. page[#page] or '[' .. prefix
    lane.page, lane.at = redis.call('ZRANGEBYLEX', queue, from, '(' .. prefix .. ':', 'LIMIT', 0, count), 1
  end
  return lane.page[lane.at]
end

-- Gives the consumer the lane's next entry. False if it has none of this priority that may start.
local function takeFrom(lane, priority, count, hasNotes)
  if lane.waiting == 0 or not mayStart(lane) then return false end
  local prefix = prefixOf(lane.key)
  local member = peek(lane, prefix, count)
  if not member then
    lane.waiting = 0
    return false
  end
  local id
  lane.priority, id = partsOfMember(member, prefix)
  if lane.priority ~= priority then return false end
  local note = hasNotes and noteOf(id) or {}
  local attempts = note.attempts or 0
  if lane.isInRun and (attempts > 0 or note.crashes) then return false end

  -- A recovered entry may wait to run alone, so its attempt is counted only when it begins.
  local row = redis.call('XCLAIM', stream, group, consumer, 0, id, 'RETRYCOUNT', note.crashes and attempts or attempts + 1)[1]
  local fields = row and row[2]
  local bytes = fields and bytesOf(fields)
  if fields and not fits(bytes) then
    assign(id, WAITING, attempts)
    return false
  end
  turn = turn + 1
  lane.waiting, lane.at, lane.turn, lane.hadTurn = lane.waiting - 1, lane.at + 1, turn, true
  unqueued[#unqueued + 1] = member
  if not fields and not fieldsOf(id) then
    skipDeleted(id)
  elseif not fields or (stored.cancelled and isCancelled(id, valuesOf(fields).id)) then
    finish(id)
  else
    row[3], row[4], row[5] = attempts, note.crashes, note.crashes and note.alone == attempts and 1 or nil
    give(row, bytes, hasKey(lane) and lane.key)
  end
  return true
end

-- Lets the lanes of at least this priority take turns. Gives whether none is left that could.
local function takeTurns(lowest)
  local MAX_ROUNDS, visitsLeft = 8, 2 * room + 64
  for _ = 1, MAX_ROUNDS do
    if room == 0 or visitsLeft == 0 then return false end
    saveLanes()
    local keys = (hasSavedLanes or not wasQuiet) and redis.call('ZRANGE', turns, 0, room) or {}
    if not keys[1] then return true end
    loadLanes(keys)
    local priority, ring = readLane(keys[1]).inTurnsAs, {}
    if priority < lowest then return true end
    for _, key in ipairs(keys) do
      if readLane(key).inTurnsAs == priority then ring[#ring + 1] = key end
    end
    -- Someone has deleted `lanes`.
    if priority == NOT_IN_TURNS then callWithAll('ZREM', turns, ring) end
    -- A lane gets a second turn only if no other is left out.
    local isWhole, count, hasNotes = #ring <= room, math.ceil(room / #ring), redis.call('EXISTS', notes) == 1
    for _, key in ipairs(ring) do
      if room == 0 or visitsLeft == 0 then break end
      visitsLeft = visitsLeft - 1
      local lane = laneOf(key)
      if takeFrom(lane, priority, count, hasNotes) and isWhole and mayStart(lane) then ring[#ring + 1] = key end
    end
  end
  return false
end

-- Adds to the runs of a batch that is still filling. `open` says how many of each key it has, which
-- differs from what Redis gave it if a reply was lost.
local function extendRuns(open)
  saveLanes()
  -- An entry that someone has deleted takes no room, and a lane can have any number of those.
  local takesLeft = 2 * room
  for key, count in pairs(open) do
    local lane = laneOf(key)
    lane.isInRun = lane.running == count
    while lane.isInRun and room > 0 and takesLeft > 0 and takeFrom(lane, lane.priority, room, true) do
      takesLeft = takesLeft - 1
    end
  end
end

-- Gives each new entry to the consumer, or else to its lane. Returns their size, and the largest.
local function admit(entries, mayGive)
  local keys, priorities, sizes, allKeys, skipped, parked, total, largest = {}, {}, {}, {}, {}, {}, 0, 1
  for i = 1, #entries do
    local fields, bytes, id, key, priority, onlyGroup = entries[i][2], 0
    for n = 1, #fields, 2 do
      local name, value = fields[n], fields[n + 1]
      bytes = bytes + #name + #value
      if name == 'payload' or value == '' then -- It needs no look.
      elseif name == 'id' then id = value
      elseif name == 'key' then key = value
      elseif name == 'priority' then priority = priorityOf(value)
      elseif name == 'onlyGroup' then onlyGroup = value end
    end
    total = total + bytes
    if bytes > largest then largest = bytes end
    if (onlyGroup and onlyGroup ~= group) or (stored.cancelled and isCancelled(entries[i][1], id)) then
      table.insert(skipped, entries[i][1])
    else
      sizes[i] = bytes
      if priority then priorities[i] = priority end
      if key then keys[i], allKeys[#allKeys + 1] = key, key end
    end
  end
  loadLanes(allKeys)
  for i = 1, #entries do
    local bytes, key, priority = sizes[i], keys[i], priorities[i] or 0
    if bytes then
      if mayGive and room > 0 and priority >= 0 and (not key or isFree(key)) and fits(bytes) then
        give(entries[i], bytes, key)
      else
        enqueue(entries[i][1], key or NO_KEY, priority)
        parked[#parked + 1] = entries[i][1]
      end
    end
  end
  if skipped[1] then redis.call('XACK', stream, group, unpack(skipped)) end
  if parked[1] then
    append(parked, 'RETRYCOUNT', 0)
    table.insert(parked, 'JUSTID')
    redis.call('XCLAIM', stream, group, WAITING, 0, unpack(parked))
  end
  return total, largest, #entries - #skipped
end

local readCount, readBytes = 0, 0

local function isUnread(id)
  return id and not isDrained and isBefore(stored.readTo, id)
end

-- Reads new entries: until the consumer is full if `mayGive`, or else `most` of them.
-- An entry's size is known only once it is read, so each read's count follows the sizes in the last.
local function readNew(mayGive, most)
  local MAX_ENTRIES, MAX_BYTES, MAX_PAGE = math.max(step.count, 256), 1048576, isUnread(lastLarge) and 1 or 128
  local count, own, last, given, from = 1, 0, false, #rows, readCount
  most = math.min(MAX_ENTRIES, from + (most or MAX_ENTRIES))
  while not isDrained and readCount < most and readBytes < MAX_BYTES and (room > 0 or not mayGive) do
    local reply = redis.call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', count, 'STREAMS', stream, '>')
    local entries = reply and reply[1][2] or {}
    isDrained, hasRead = #entries < count, true
    if not entries[1] then break end
    local bytes, largest, admitted = admit(entries, mayGive)
    readCount, readBytes, own, last = readCount + #entries, readBytes + bytes, own + admitted, entries[#entries][1]
    -- Behind a busy key, the reads grow.
    local wanted = mayGive and math.max(room, readCount - from - (#rows - given)) or MAX_PAGE
    count = math.max(math.min(wanted, MAX_PAGE, most - readCount, math.floor((MAX_BYTES - readBytes) / largest)), 1)
  end
  if not last then return end
  store('readTo', last)
  addTo('read', own)
  -- See stats.lua.
  if stored.countedTo and isBefore(last, stored.countedTo) then addTo('unread', -own) else store('countedTo', false) end
end
