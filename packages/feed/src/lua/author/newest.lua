-- Returns { 'ok', up to `count` of the newest posts from the time `oldest` on, with their times }.
-- Only reads.
return eachCall({ 'zset' }, withinReplyLimit(function(posts, count, oldest)
  local items = redis.call('ZRANGE', posts, '+inf', oldest, 'BYSCORE', 'REV', 'LIMIT', 0, count, 'WITHSCORES')
  return { 'ok', items[1] and cjson.encode(items) or '[]' }
end))
