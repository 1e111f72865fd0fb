-- Moves the checkpoint to `offset`, deposes the owner, and lets nobody claim for `pauseMs`.
-- Each reset has a pause of its own, so one that ends does not lift another's. `clearing` is
-- 'unfinished' or 'finished' for a reset, and empty for a seek. Only the first calls of a reset
-- move a sink, since a resend of its last could come after the replay has begun.
-- Returns { 'OK', how long the deposed owner may still be at work }. Safe to send twice.
local function reset(checkpoint, log, offset, resetId, pauseMs, clearing, movesSink, channel, partition)
  followClock(checkpoint)
  local state = stateOf(checkpoint)
  -- A failover may have shortened the log since the caller chose the offset.
  offset = math.min(offset, (headOf(log)))
  -- A removal comes first, so a server at maxmemory allows the rest.
  redis.call('HDEL', checkpoint, 'failure', 'rewound', 'handling')
  redis.call('HSET', checkpoint, 'offset', digits(offset), 'paused:' .. resetId, digits(nowMs + pauseMs))
  if state.sink and movesSink == '1' then redis.call('HSET', checkpoint, 'sink', 'moved') end
  if clearing == 'unfinished' then redis.call('HSET', checkpoint, UNCLEARED, NEVER) end
  if clearing == 'finished' then redis.call('HDEL', checkpoint, UNCLEARED) end
  for field, leftMs in pairs(pausesOf(checkpoint)) do
    if leftMs <= 0 then redis.call('HDEL', checkpoint, field) end
  end
  for _, skipped in ipairs(skipsOf(checkpoint)) do
    if skipped > offset then redis.call('HDEL', checkpoint, 'skipped:' .. digits(skipped)) end
  end
  if depose(checkpoint, state) or pauseMs == '0' then redis.pcall('PUBLISH', channel, partition) end
  return { 'OK', math.max(state.leasedMs, 0) }
end

return eachCall({ 'hash', 'stream' }, reset)
