-- A subscription has one hash in each partition, beside the log, so a failover rolls back both:
--   offset            the last entry that was handled
--   owner             who may move the offset, and `until` when its lease ends
--   paused:<id>       one for each reset or seek that is running: when its pause ends
--   paused:manually   the same for `pause`, with a time that never comes
--   paused:uncleared  the same from the start of a reset until its `clear` has succeeded
--   claimedAt         the time of the last claim
--   rewound           `<offset> <time>`: that entry was handled, and the log has lost it
--   failure           `<offset> <since> <attempts> <JSON>`
--   handling          `<offset> <since> <JSON>`: a handler is slow on that entry, or may die on it
--   skipped:<offset>  `<time> <JSON>`
--   sink              present if a sink keeps the position. It is 'kept' if `offset` follows that, and
--                     'new', 'moved' or 'skipped <the offset before>' if the next owner is to make the
--                     sink follow `offset`
local MANUAL_PAUSE, UNCLEARED, NEVER = 'paused:manually', 'paused:uncleared', '99999999999999'

local function stateOf(checkpoint)
  local stored = redis.call('HMGET', checkpoint, 'offset', 'owner', 'until', MANUAL_PAUSE, 'failure', 'rewound', 'sink', 'handling')
  local offset = tonumber(stored[1])
  if not offset and redis.call('EXISTS', checkpoint) == 1 then corrupt(checkpoint) end
  return {
    exists = offset ~= nil,
    offset = offset or 0,
    owner = stored[2],
    leasedMs = leftOf(stored[2], stored[3]),
    isPaused = stored[4],
    lostOffset = stored[6] and tonumber(string.match(stored[6], '^%d+')),
    sink = stored[7],
    failure = stored[5],
    failedOffset = stored[5] and tonumber(string.match(stored[5], '^%d+')),
    handling = stored[8],
  }
end

-- The start and the JSON of the call that is on record for the entry after the checkpoint.
local function handlingOf(state)
  return string.match(state.handling or '', '^' .. digits(state.offset + 1) .. ' (%d+) (.*)$')
end

-- A failure at the same offset keeps its time, whoever recorded it. Gives the number of attempts.
local function noteFailure(checkpoint, state, offset, since, details)
  local attempts = 0
  if state.failedOffset == tonumber(offset) then
    since, attempts = string.match(state.failure, '^%d+ (%d+) (%d+) ')
  end
  -- A removal comes first, so a server at maxmemory allows the rest.
  redis.call('HDEL', checkpoint, 'failure', 'handling')
  redis.call('HSET', checkpoint, 'failure', table.concat({ offset, since, digits(attempts + 1), details }, ' '))
  return attempts + 1
end

-- The field of each pause, with the milliseconds that it has left.
local function pausesOf(checkpoint)
  local fields, pauses = redis.call('HGETALL', checkpoint), {}
  for n = 1, #fields, 2 do
    if string.find(fields[n], '^paused:') then
      pauses[fields[n]] = leftOf(fields[n], fields[n + 1])
    end
  end
  return pauses
end

-- After the clock has stepped back, lets the owner's lease and each pause run out from now.
local function followClock(checkpoint)
  local fields, owner = redis.call('HGETALL', checkpoint), redis.call('HGET', checkpoint, 'owner')
  for n = 1, #fields, 2 do
    local leftMs, isLate = leftOf(fields[n] == 'until' and owner or fields[n], fields[n + 1])
    if isLate then
      -- A removal comes first, so a server at maxmemory allows the rest.
      redis.call('HDEL', checkpoint, fields[n])
      redis.call('HSET', checkpoint, fields[n], digits(nowMs + leftMs))
    end
  end
end

local function removeOwner(checkpoint)
  redis.call('HDEL', checkpoint, 'owner', 'until', 'handling')
end

-- A server at maxmemory allows every write of a script that starts with a removal. So this removes the owner
-- first, which keeps subscriptions running there.
local function setOwner(checkpoint, owner, endsAt, offset)
  removeOwner(checkpoint)
  redis.call('HSET', checkpoint, 'offset', digits(offset), 'owner', owner, 'until', digits(endsAt))
end

-- Takes the owner's right to move the offset. Its lease stays, so that nobody starts again before it
-- has stopped. False if there was no owner to depose.
local function depose(checkpoint, state)
  if not state.owner or string.find(state.owner, '^deposed:') then return false end
  redis.call('HSET', checkpoint, 'owner', 'deposed:' .. state.owner)
  return true
end

local function isResetting(checkpoint)
  for field, leftMs in pairs(pausesOf(checkpoint)) do
    if field ~= MANUAL_PAUSE and field ~= UNCLEARED and leftMs > 0 then return true end
  end
  return false
end

-- The offsets of the skips that are on record, lowest first.
local function skipsOf(checkpoint)
  local offsets = {}
  for _, field in ipairs(redis.call('HKEYS', checkpoint)) do
    offsets[#offsets + 1] = tonumber(string.match(field, '^skipped:(%d+)$') or '')
  end
  table.sort(offsets)
  return offsets
end
