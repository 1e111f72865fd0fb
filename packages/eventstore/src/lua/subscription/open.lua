-- Creates the checkpoint at `from`, an offset or 'now', if there is none, and notes in the partition's index of
-- subscriptions whether this one has an `onErase`. Safe to send twice.
local function open(checkpoint, log, index, from, field, hasOnErase, hasSink)
  redis.call('HLEN', index) -- Checks its type.
  local head = headOf(log)
  if not stateOf(checkpoint).exists then
    redis.call('HSET', checkpoint, 'offset', digits(from == 'now' and head or math.min(from, head)))
  end
  -- A removal comes first, even of nothing, so a server at maxmemory allows the rest.
  redis.call('HDEL', index, '')
  redis.call('HSET', index, field, hasOnErase)
  if hasSink == '1' then redis.call('HSETNX', checkpoint, 'sink', 'new') end
  return 'OK'
end

return eachCall({ 'hash', 'stream', 'hash' }, open)
