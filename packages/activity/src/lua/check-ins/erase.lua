-- Removes a user's keys. Safe to send twice.
return eachCall({ 'string', 'zset' }, function(days, winners)
  readBitmap(days)
  redis.call('ZCARD', winners) -- Checks its type.
  redis.call('DEL', days, winners)
  return 'erased'
end)
