-- Cancels a message for one group. `streamId` is '' unless it was found in the stream. KEYS ends with
-- the keys of its status and its reply. It is NOT_FOUND if the message has ended or moved on.
-- Safe to send twice: its mark remembers the first call.
local id, streamId, status, statusMs, reply = unpack(ARGV, 3, 7)
-- A delayed message enters the stream only when some process is there to move it.
local LATEST_PROMOTION_MS = 30 * 86400000
problem = findGroupProblem('NOT_FOUND') or findWrongDelayedType()
if problem then return problem end
writeEvenIfFull()

if isCancelled(streamId, id) then
  confirmEarlierWrites()
  return 'OK'
end

local keptUntil
if streamId == '' then
  local body = redis.call('HGET', bodies, id)
  if not body then return 'NOT_FOUND' end
  keptUntil = math.max(redis.call('ZSCORE', delayed, string.sub(body, 1, SERIAL_LENGTH) .. id) or 0, nowMs) + LATEST_PROMOTION_MS
else
  local owner = pendingOf(streamId)
  keptUntil = math.max(timeOf(streamId), nowMs) + statusMs
  if owner == WAITING then
    withdraw(streamId, valuesOf(fieldsOf(streamId) or {}))
    finish(streamId)
    saveAndWake()
  elseif owner then
    -- It keeps its place until its handler has ended.
    local note = noteOf(streamId) or {}
    note.isCancelled = true
    saveNote(streamId, note)
    notify(owner)
  elseif not isBefore(stored.readTo, streamId) then
    return 'NOT_FOUND'
  elseif stored.countedTo and not isBefore(stored.countedTo, streamId) then
    addTo('unread', -1)
  end
end

redis.call('ZADD', marks, digits(keptUntil), markOf('cancelled', id))
addTo('cancelled', 1)
if status ~= '' then redis.call('SET', KEYS[GROUP_KEYS + 1], status, 'PX', statusMs) end
if reply ~= '' then storeReply(KEYS[GROUP_KEYS + 2], reply) end
announceReplies()
return 'OK'
