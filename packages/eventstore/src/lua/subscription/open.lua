-- Creates the checkpoint at `from` if there is none, and notes in the partition's index of
-- subscriptions whether this one has an `onErase`. Safe to send twice.
local function open(checkpoint, log, index, from, field, hasOnErase)
  redis.call('HLEN', index) -- Checks its type.
  local head = redis.call('XLEN', log)
  if not stateOf(checkpoint).exists then
    redis.call('HSET', checkpoint, 'offset', digits(from == 'now' and head or 0))
  end
  -- A removal comes first, even of nothing, so a full server allows the rest.
  redis.call('HDEL', index, '')
  redis.call('HSET', index, field, hasOnErase)
  return 'OK'
end

return eachCall({ 'hash', 'stream', 'hash' }, open)
