-- Stores a post, unless it is there. Returns { 'published', its time }. Safe to send twice.
-- Returns 'late' from `deadline` on, when another process may have removed the journal's note.
local function publish(posts, followers, mode, item, time, fanOutLimit, deadline)
  if nowMs >= tonumber(deadline) then return 'late' end
  local isCrossing = not redis.call('GET', mode) and redis.call('ZCARD', followers) > tonumber(fanOutLimit)
  -- The microseconds keep posts of one millisecond in order.
  if time == '' then time = string.format('%d.%03d', nowMs, nowUs % 1000) end
  redis.call('ZADD', posts, 'NX', time, item)
  if isCrossing then redis.call('SET', mode, 'merging') end
  return { 'published', redis.call('ZSCORE', posts, item) }
end

return eachCall({ 'zset', 'zset', 'string' }, publish)
