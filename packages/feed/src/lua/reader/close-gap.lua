-- Records a refill, unless there was another removal since `removals`. Safe to send twice.
return eachCall({ 'hash' }, function(read, removals)
  if redis.call('HGET', read, 'removals') == removals then redis.call('HDEL', read, 'gapBelow') end
  return 'ok'
end)
