-- Records that `owner` has dealt with a rewind. Safe to send twice.
return eachCall({ 'hash' }, function(checkpoint, owner)
  if stateOf(checkpoint).owner == owner then redis.call('HDEL', checkpoint, 'rewound') end
  return 'OK'
end)
