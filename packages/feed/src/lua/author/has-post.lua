-- Returns 'published' or 'retracted'. Only reads.
return eachCall({ 'zset' }, function(posts, item)
  return redis.call('ZSCORE', posts, item) and 'published' or 'retracted'
end)
