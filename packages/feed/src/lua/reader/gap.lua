-- A full inbox has dropped older posts, and a removal makes room for them again. To bring them back for
-- every follower would cost too much, so the hash `read` notes the gap for the read that reaches it:
--   gapBelow   posts may be missing below this score
--   removals   counts up, so that a refill can tell that there was another meanwhile

-- Call it before the removal, and give its result to `noteGap` afterwards.
local function gapAfterRemoval(inbox, read, isFull)
  local gapBelow = redis.call('HGET', read, 'gapBelow')
  return isFull and redis.call('ZRANGE', inbox, 0, 0, 'WITHSCORES')[2] or gapBelow
end

local function noteGap(read, gapBelow)
  if not gapBelow then return end
  redis.call('HSET', read, 'gapBelow', gapBelow)
  redis.call('HINCRBY', read, 'removals', 1)
end

-- The count of removals if a read down to the score `lowest` may lack posts, or else 0.
local function gapReached(read, lowest)
  local stored = redis.call('HMGET', read, 'gapBelow', 'removals')
  return stored[1] and tonumber(lowest) <= tonumber(stored[1]) and tonumber(stored[2]) or 0
end
