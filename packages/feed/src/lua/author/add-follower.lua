-- Adds a follower, whom every later fan-out reaches. Returns { 'backfill', the earlier posts with
-- their times }, or 'merge' for an author who is merged in at read time. Safe to send twice.
local function addFollower(posts, followers, mode, user, maxLength)
  local backfill = redis.call('GET', mode) and 'merge'
    or { 'backfill', redis.call('ZRANGE', posts, -maxLength, -1, 'WITHSCORES') }
  if redis.call('ZADD', followers, '0', user) == 0 then writeAgain(followers) end
  return backfill
end

return eachCall({ 'zset', 'zset', 'string' }, addFollower)
