-- Removes a post. Returns 1 if it was there, or 'late' as publish.lua does. Safe to send twice.
return eachCall({ 'zset' }, function(posts, item, deadline)
  if nowMs >= tonumber(deadline) then return 'late' end
  return redis.call('ZREM', posts, item)
end)
