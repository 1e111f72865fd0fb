-- A subscription has one hash in each partition, beside the log, so a failover rolls back both:
--   offset       the last entry that was handled
--   owner        who may move the offset, and `until` when its lease ends
--   paused:<id>  one for each reset that is running: when its pause ends

local function stateOf(checkpoint)
  local stored = redis.call('HMGET', checkpoint, 'offset', 'owner', 'until')
  local offset = tonumber(stored[1])
  if not offset and redis.call('EXISTS', checkpoint) == 1 then corrupt(checkpoint) end
  return {
    offset = offset or 0,
    owner = stored[2],
    leasedMs = (tonumber(stored[3]) or 0) - nowMs,
  }
end

-- The field of each reset's pause, with the milliseconds that it has left.
local function pausesOf(checkpoint)
  local fields, pauses = redis.call('HGETALL', checkpoint), {}
  for n = 1, #fields, 2 do
    if string.find(fields[n], '^paused:') then
      pauses[fields[n]] = (tonumber(fields[n + 1]) or 0) - nowMs
    end
  end
  return pauses
end

local function removeOwner(checkpoint)
  redis.call('HDEL', checkpoint, 'owner', 'until')
end

-- A full server allows every write of a script that starts with a removal. So this removes the owner
-- first, which keeps subscriptions running there.
local function setOwner(checkpoint, owner, endsAt, offset)
  removeOwner(checkpoint)
  redis.call('HSET', checkpoint, 'offset', digits(offset), 'owner', owner, 'until', digits(endsAt))
end

-- The mark of the log's entry at `offset`: '' before the first, and nil if there is none.
local function markAt(log, offset)
  if tonumber(offset) == 0 then return '' end
  local entry = redis.call('XRANGE', log, offset, offset)[1]
  return entry and string.match(entry[2][2], '^%d+ (%S+) ')
end
