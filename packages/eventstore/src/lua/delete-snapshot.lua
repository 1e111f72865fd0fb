-- Removes a snapshot of @x/redis-snapshot. It always writes, so that a WAIT covers an earlier attempt,
-- and starts with a removal, so that a server at maxmemory allows that. Safe to send twice.
return eachCall({ 'hash' }, function(snapshot)
  redis.call('HDEL', snapshot, '')
  redis.call('HSET', snapshot, '', '')
  redis.call('UNLINK', snapshot)
  return 'OK'
end)
