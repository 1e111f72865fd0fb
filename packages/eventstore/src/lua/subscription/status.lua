-- Returns { 'OK', the time, the head's offset, the checkpoint's fields and values }. Only reads.
local function status(checkpoint, log)
  -- This refuses a hash that is no checkpoint.
  stateOf(checkpoint)
  return { 'OK', nowMs, (headOf(log)), unpack(redis.call('HGETALL', checkpoint)) }
end

return eachCall({ 'hash', 'stream' }, withinReplyLimit(status))
