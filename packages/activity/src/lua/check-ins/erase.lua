-- Removes a user's keys. Safe to send twice.
return eachCall({ 'string', 'zset' }, function(days, winners)
  readBitmap(days)
  redis.call('ZCARD', winners) -- Checks its type.
  if redis.call('DEL', days, winners) == 0 then
    -- A WAIT covers an earlier attempt only after a write.
    redis.call('SET', days, '')
    redis.call('DEL', days)
  end
  return 'erased'
end)
