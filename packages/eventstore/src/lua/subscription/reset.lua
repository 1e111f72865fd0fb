-- Moves the checkpoint to the beginning, deposes the owner, and lets nobody claim for `pauseMs`.
-- Each reset has a pause of its own, so one that ends does not lift another's.
-- Returns { 'OK', how long the deposed owner may still be at work }. Safe to send twice.
local function reset(checkpoint, resetId, pauseMs, channel, partition)
  local state = stateOf(checkpoint)
  redis.call('HSET', checkpoint, 'offset', '0', 'paused:' .. resetId, digits(nowMs + pauseMs))
  for field, leftMs in pairs(pausesOf(checkpoint)) do
    if leftMs <= 0 then redis.call('HDEL', checkpoint, field) end
  end
  local isOwned = state.owner and not string.find(state.owner, '^deposed:')
  -- Its lease stays, so that nobody starts again before it has stopped.
  if isOwned then redis.call('HSET', checkpoint, 'owner', 'deposed:' .. state.owner) end
  if isOwned or pauseMs == '0' then redis.pcall('PUBLISH', channel, partition) end
  return { 'OK', math.max(state.leasedMs, 0) }
end

return eachCall({ 'hash' }, reset)
