-- Stores a post, unless it is there. Returns { 'published', its time }. Safe to send twice.
-- Returns 'late' from `deadline` on, when another process may have removed the journal's note.
local function publish(posts, followers, mode, item, time, fanOutLimit, deadline)
  if nowMs >= tonumber(deadline) then return 'late' end
  local isCrossing = not redis.call('GET', mode) and redis.call('ZCARD', followers) > tonumber(fanOutLimit)
  if time == '' then
    -- If the clock has stepped back, the post must still come after the author's last one.
    local last = redis.call('ZRANGE', posts, -1, -1, 'WITHSCORES')[2]
    time = stampAfter(last and isStamp(last) and last or 0)
  end
  if redis.call('ZADD', posts, 'NX', time, item) == 0 then writeAgain(posts) end
  if isCrossing then redis.call('SET', mode, 'merging') end
  return { 'published', redis.call('ZSCORE', posts, item) }
end

return eachCall({ 'zset', 'zset', 'string' }, publish)
