-- Follows settle.lua. Gives the consumer entries that are due and, if it asks, new ones: up to `limit`
-- of each kind, and `maxBytes` in all. sync-group.lua finds what a lost reply carried.
-- With `takesRuns` an entry in its first attempt brings along those behind it in its key's queue.
-- Returns { id, fields, attempts so far } for each, the ids that someone deleted, the size of an entry
-- that did not fit, the ids whose settlements were refused, the time until the next entry is due,
-- and the id after which nothing is unread, if reading got that far.
local MAX_SCANNED, MAX_SCANNED_BYTES, MAX_READ = math.max(limit, 256), 1048576, 64
local firstAttempts, noLongerDue, mayBeFollowed = 0, {}, {}

local function give(id, fields, attempts)
  fetched[#fetched + 1] = { id, fields, attempts }
  if attempts > 0 then return end
  firstAttempts = firstAttempts + 1
  if takesRuns then mayBeFollowed[id] = true end
end

local function fetchRunAfter(id)
  while mayBeFollowed[id] and #fetched < limit do
    id = queueField('next:' .. id)
    if not id then return end
    local owner, attempts = pendingOf(id)
    local fields = owner == WAITING and attempts == 0 and fieldsOf(id)
    if not fields or not reserve(bytesOf(fields), maxBytes) then return end
    assign(id, consumer, 1)
    give(id, fields, 0)
  end
end

local function fetchDue()
  makeFreedDue()
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', nowMs, 'LIMIT', 0, limit)) do
    if #fetched >= limit then return end
    local owner, attempts = pendingOf(id)
    local fields = owner and fieldsOf(id)
    if not owner then
      dequeue(id)
    elseif not fields then
      skipDeleted(id)
    elseif owner == WAITING then
      if not reserve(bytesOf(fields), maxBytes) then return end
      -- A first attempt is counted on delivery, as XREADGROUP counts it.
      assign(id, consumer, math.max(attempts, 1))
      give(id, fields, attempts)
      fetchRunAfter(id)
    end
    noLongerDue[#noLongerDue + 1] = id
  end
end

local function keyOf(fields)
  for i = #fields - 1, 1, -2 do
    if fields[i] == 'key' and fields[i + 1] ~= '' then return fields[i + 1] end
  end
  return false
end

-- Gives the entries' size, that of the largest, and whether all had room.
local function admit(entries)
  local keys, lineFields, total, largest, hadRoom = {}, {}, 0, 1, true
  for i = 1, isOrdered and #entries or 0 do
    keys[i] = keyOf(entries[i][2])
    lineFields[i] = 'line:' .. (keys[i] or '')
  end
  readAhead(lineFields)
  for i = 1, #entries do
    local id, fields = entries[i][1], entries[i][2]
    local bytes, before = bytesOf(fields), keys[i] and enqueue(id, keys[i], lineFields[i])
    total = total + bytes
    if bytes > largest then largest = bytes end
    if before and not mayBeFollowed[before] then
      assign(id, WAITING, 0)
    elseif reserve(bytes, maxBytes) then
      give(id, fields, 0)
    else
      requeue(id, 0, nowMs)
      hadRoom = false
    end
  end
  return total, largest, hadRoom
end

-- An entry's size is known only once it is read, so each read's count follows the sizes in the last.
-- Retries do not count against the limit here, so they cannot starve new entries.
local function fetchNew()
  local maxCount = hasLargeUnread() and 1 or MAX_READ
  local count, scanned, scannedBytes = 1, 0, 0
  while firstAttempts < limit and scanned < MAX_SCANNED and scannedBytes < MAX_SCANNED_BYTES do
    local reply = redis.call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', count, 'STREAMS', stream, '>')
    if not reply then return groupInfo()['last-delivered-id'] end
    local entries = reply[1][2]
    local bytes, largest, hadRoom = admit(entries)
    if not hadRoom then break end
    if #entries < count then return entries[#entries][1] end
    scanned, scannedBytes = scanned + count, scannedBytes + bytes
    count = math.max(math.min(limit - firstAttempts, math.floor((maxBytes - fetchedBytes) / largest), maxCount), 1)
  end
  return false
end

local drainedAfter = false
if limit > 0 then
  fetchDue()
  -- New entries must not keep overtaking one that is due and too large.
  if readsNew and (fetched[1] or not nextBytes) then drainedAfter = fetchNew() end
end

saveQueues()
-- The ZREM may empty the key, which must then not be read.
local hasOthers = redis.call('ZCARD', due) > #noLongerDue
if noLongerDue[1] then redis.call('ZREM', due, unpack(noLongerDue)) end
return { 'OK', fetched, deleted, nextBytes, refused, hasOthers and msUntilDue(), drainedAfter }
