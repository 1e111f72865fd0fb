-- Returns { 'published', its time } or 'retracted'. Only reads.
return eachCall({ 'zset' }, function(posts, item)
  local time = redis.call('ZSCORE', posts, item)
  return time and { 'published', time } or 'retracted'
end)
