-- Returns how many posts are above a position. Only reads.
return eachCall({ 'zset' }, function(posts, score, member)
  local _, upTo = ranksAround(posts, score, member)
  return { 'ok', redis.call('ZCARD', posts) - upTo }
end)
