-- Counts a group's messages by state. Redis's own count of unread entries is often unknown, and has
-- other groups' replays in it. So they are counted here, a page at a time and each once: `unread` is
-- their number up to `countedTo`, and a consumer takes off what it reads.
-- A group in format 1 cannot keep that count, so the caller passes back what the last page gave.
-- Returns where to go on, or false, the unread entries so far, and the other counts.
local MAX_ENTRIES = 2000
if not hasGroup(group) then return 'NOT_FOUND' end

local after, unread = stored.countedTo or stored.readTo, stored.countedTo and tonumber(stored.unread) or 0
if stored.format ~= FORMAT then after, unread = ARGV[3] ~= '' and ARGV[3] or lastDeliveredId(), tonumber(ARGV[4]) end

local countedTo
local goOnAfter = scan(after, '+', MAX_ENTRIES, function(id, fields)
  local values = valuesOf(fields)
  if (values.onlyGroup or group) == group and not isCancelled(id, values.id) then unread = unread + 1 end
  countedTo = id
end)
if countedTo and stored.format == FORMAT then
  writeEvenIfFull()
  store('countedTo', countedTo)
  store('unread', unread)
end

-- A handler that hangs is among its consumer's oldest.
local function longestRunningMs()
  local owners, longest = redis.call('XPENDING', stream, group)[4] or {}
  for _, owner in ipairs(owners) do
    for _, row in ipairs(owner[1] ~= WAITING and pendingWith(owner[1], math.ceil(200 / #owners)) or {}) do
      longest = math.max(longest or 0, row[3])
    end
  end
  return longest
end

-- A message that keeps failing becomes the oldest pending one. Until then it shows in `due`.
local function firstFailure()
  local ids = redis.call('ZRANGE', due, 0, 4)
  for i, row in ipairs(redis.call('XPENDING', stream, group, '-', '+', 5)) do table.insert(ids, i, row[1]) end
  for _, id in ipairs(ids) do
    local note = noteOf(id) or {}
    local fields = note.error and (note.attempts or 0) > 0 and not note.isCancelled and fieldsOf(id)
    if fields then
      local values = valuesOf(fields)
      return {
        id = messageIdOf(id, values.id), key = values.key, attempts = note.attempts, error = note.error,
        publishedAt = tonumber(values.publishedAt or timeOf(id)),
      }
    end
  end
  return nil
end

local pending, running, oldest = countPending()
-- A retry that is due counts as one until a consumer has requeued it.
local retrying = math.min(redis.call('ZCARD', due), pending - running)
return { 'OK', goOnAfter, unread, cjson.encode({
  waiting = math.max(unread, 0) + pending - running - retrying,
  running = running,
  retrying = retrying,
  pending = pending,
  delayed = redis.call('ZCARD', KEYS[3]),
  dead = redis.call('XLEN', dead),
  done = tonumber(stored.done) or 0,
  cancelled = tonumber(stored.cancelled) or 0,
  read = tonumber(stored.read) or pending,
  oldestPendingAgeMs = oldest and math.max(nowMs - timeOf(oldest), 0) or nil,
  paused = stored.paused and true,
  longestRunningMs = not goOnAfter and longestRunningMs() or nil,
  failure = not goOnAfter and firstFailure() or nil,
}), liveConsumers() }
