-- Pauses the partition if `isPaused` is 1, or else resumes it. An owner learns of a pause when it next
-- commits, which the message makes it do. Safe to send twice.
local function pause(checkpoint, isPaused, channel, partition)
  local state = stateOf(checkpoint)
  -- A removal comes first, so a server at maxmemory allows the rest. The offset is written again, so that a
  -- WAIT covers a resend.
  redis.call('HDEL', checkpoint, MANUAL_PAUSE)
  redis.call('HSET', checkpoint, 'offset', digits(state.offset))
  if isPaused == '1' then redis.call('HSET', checkpoint, MANUAL_PAUSE, NEVER) end
  redis.pcall('PUBLISH', channel, partition)
  return 'OK'
end

return eachCall({ 'hash' }, pause)
