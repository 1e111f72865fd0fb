-- Follows settle.lua. Gives the consumer entries that are due and, if it asks, new ones: up to `limit`
-- of each kind, and `maxBytes` in all. sync-group.lua finds what a lost reply carried.
-- Returns { id, fields, attempts so far } for each, the ids that someone deleted, the size of an entry
-- that did not fit, the ids whose settlements were refused, the time until the next entry is due,
-- and the id after which nothing is unread, if reading got that far.
local MAX_SCANNED, MAX_SCANNED_BYTES = 256, 1048576
local firstAttempts, noLongerDue = 0, {}

local function fetchDue()
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', nowMs, 'LIMIT', 0, limit)) do
    local fields, owner, attempts = fieldsOf(id), pendingOf(id)
    if not fields then
      skipDeleted(id)
    elseif not owner then
      dequeue(id)
    elseif owner == WAITING then
      if not reserve(fields, maxBytes) then return end
      -- A first attempt is counted on delivery, as XREADGROUP counts it.
      assign(id, consumer, math.max(attempts, 1))
      fetched[#fetched + 1] = { id, fields, attempts }
      if attempts == 0 then firstAttempts = firstAttempts + 1 end
    end
    noLongerDue[#noLongerDue + 1] = id
  end
end

-- Reads one entry at a time, since an entry's size is known only once it is read. Retries do not
-- count against the limit here, so they cannot starve new entries.
local function fetchNew()
  local scannedBytes = 0
  for _ = 1, MAX_SCANNED do
    if firstAttempts >= limit or scannedBytes >= MAX_SCANNED_BYTES then break end
    local reply = redis.call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', 1, 'STREAMS', stream, '>')
    if not reply then return lastDeliveredId() end
    local id, fields = unpack(reply[1][2][1])
    local key = isOrdered and valuesOf(fields).key
    scannedBytes = scannedBytes + bytesOf(fields)
    if key and not enqueue(id, key) then
      assign(id, WAITING, 0)
    elseif reserve(fields, maxBytes) then
      fetched[#fetched + 1] = { id, fields, 0 }
      firstAttempts = firstAttempts + 1
    else
      requeue(id, 0, nowMs)
      break
    end
  end
  return false
end

local drainedAfter = false
if limit > 0 then
  fetchDue()
  -- New entries must not keep overtaking one that is due and too large.
  if readsNew and (fetched[1] or not nextBytes) then drainedAfter = fetchNew() end
end

removePlaceholder()
-- The ZREM may empty the key, which must then not be read.
local hasOthers = redis.call('ZCARD', due) > #noLongerDue
if noLongerDue[1] then redis.call('ZREM', due, unpack(noLongerDue)) end
return { 'OK', fetched, deleted, nextBytes, refused, hasOthers and msUntilDue(), drainedAfter }
