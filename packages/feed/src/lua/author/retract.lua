-- Removes a post. Returns 'retracted', 'absent', or 'late' as publish.lua does. Safe to send twice.
return eachCall({ 'zset' }, function(posts, item, deadline)
  if nowMs >= tonumber(deadline) then return 'late' end
  if redis.call('ZREM', posts, item) == 1 then return 'retracted' end
  writeAgain(posts)
  return 'absent'
end)
