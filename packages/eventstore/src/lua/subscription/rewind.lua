-- A restore takes the checkpoint back along with the log, so only a process can tell that a handler has
-- had more. `seen` is `<offset> <mark> <time>`: the furthest entry that it knows a handler to have had,
-- and when it last claimed. If the log lacks that entry or the checkpoint's, this stops the partition.
-- Gives the status to reply with, or false.
local function noteRewind(checkpoint, log, seen)
  local state, head = stateOf(checkpoint), headOf(log)
  local lost, mark, claimedAt = string.match(seen, '^(%d+) (%S*) (%d+)$')
  local offset = math.min(state.offset, head)
  local isThere = hasEntry(log, lost, mark)
  if isThere == nil then return 'ASK_ARCHIVE' end
  if not isThere then
    -- Someone who claimed since may have moved the checkpoint past the place where the log changed.
    local isMoved = tonumber(redis.call('HGET', checkpoint, 'claimedAt') or 0) > tonumber(claimedAt)
    if isMoved or offset >= tonumber(lost) then offset = 0 end
  elseif state.offset > head then
    lost = digits(state.offset)
  else
    return false
  end
  -- A removal comes first, so a server at maxmemory allows the rest.
  redis.call('HDEL', checkpoint, 'failure', 'handling')
  redis.call('HSET', checkpoint, 'offset', digits(offset), 'rewound', lost .. ' ' .. digits(nowMs))
  depose(checkpoint, state)
  return 'NOTED'
end
