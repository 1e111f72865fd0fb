-- Moves the checkpoint to the position that the sink has, also backwards. Returns 'OK', or 'LOST' with
-- nothing done if `owner` no longer owns the partition. Safe to send twice.
return eachCall({ 'hash' }, function(checkpoint, owner, offset)
  if stateOf(checkpoint).owner ~= owner then return 'LOST' end
  -- A removal comes first, so a server at maxmemory allows the rest.
  redis.call('HDEL', checkpoint, 'sink')
  redis.call('HSET', checkpoint, 'offset', offset, 'sink', 'kept')
  return 'OK'
end)
