-- Returns what a fan-out of `item` has to do now, and the next followers to do it for: 'merged'
-- (nothing), { 'merging' or 'retracted', followers } or { 'published', followers, time }. Only reads.
local function audience(posts, followers, mode, item, after, count)
  local merge = redis.call('GET', mode)
  if merge == 'merged' then return { merge, {} } end
  local time = not merge and redis.call('ZSCORE', posts, item)
  local users = redis.call('ZRANGE', followers, after, '+', 'BYLEX', 'LIMIT', 0, count)
  return { merge and 'merging' or time and 'published' or 'retracted', users, time }
end

return eachCall({ 'zset', 'zset', 'string' }, audience)
