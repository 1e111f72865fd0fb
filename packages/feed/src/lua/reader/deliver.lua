-- Does a fan-out's task for some readers. KEYS has two for each: whom they follow, and their inbox, or
-- with 'merge' their merged authors. 'publish' has the merged authors as a third, and 'remove' the hash
-- `read`. ARGV has the task, the author, the most items in an inbox, and then times and items.
-- Returns { 'ok', how many of them follow the author, any keys that hold something else }.
-- Safe to send twice.
local task, author, maxLength = ARGV[1], ARGV[2], tonumber(ARGV[3])
local types = { 'zset', task == 'merge' and 'set' or 'zset', ({ publish = 'set', remove = 'hash' })[task] }
local trimRank, writes, someFollowing = digits(-maxLength - 1), 0, nil

local function remove(inbox, read)
  local before = redis.call('ZCARD', inbox)
  local left, gap = before, gapAfterRemoval(inbox, read, before >= maxLength)
  for n = 5, #ARGV, 2 do
    -- A migrating slot refuses any command on an emptied key.
    if left > 0 then left = left - redis.call('ZREM', inbox, ARGV[n]) end
  end
  if left < before then noteGap(read, gap) end
  return before - left
end

-- A reader may have polled or marked past the post's time while it was on its way: at a later post in
-- the inbox, or at one of a merged author. It then goes on top, in place of at its time.
local function publish(inbox, merged, time, item)
  local hasMerged = redis.call('SCARD', merged) > 0
  if redis.call('ZADD', inbox, 'NX', time, item) == 0 then
    -- An earlier score is that of a post which was retracted, and is published again.
    if redis.call('ZADD', inbox, 'GT', 'CH', time, item) == 0 then return 0 end
  end
  local newer = redis.call('ZREVRANK', inbox, item)
  -- One that is too old for the inbox is a repeat, and no news.
  if (newer > 0 or hasMerged) and newer < maxLength then
    redis.call('ZADD', inbox, stampAfter(redis.call('ZRANGE', inbox, -1, -1, 'WITHSCORES')[2]), item)
  end
  return 1
end

local function add(inbox)
  local mode, changed = task == 'backfill' and 'NX' or 'CH', 0
  for n = 4, #ARGV, 2 do changed = changed + redis.call('ZADD', inbox, mode, ARGV[n], ARGV[n + 1]) end
  return changed
end

local function deliver(following, target, third)
  -- In the reader's own slot, so nothing can arrive after an unfollow.
  if not redis.call('ZSCORE', following, author) then return 0 end
  someFollowing = following
  if task == 'merge' then
    writes = writes + redis.call('SADD', target, author)
  elseif task == 'remove' then
    writes = writes + remove(target, third)
  else
    local isLive = task == 'publish' and isStamp(ARGV[4])
    writes = writes + (isLive and publish(target, third, ARGV[4], ARGV[5]) or add(target))
    redis.call('ZREMRANGEBYRANK', target, '0', trimRank)
  end
  return 1
end

local reached, foreign, call = 0, {}, {}
for n = 0, #KEYS - 1, #types do
  for i = 1, #types do call[i] = KEYS[n + i] end
  local result, failure = runCall(types, deliver, call)
  if failure then return failure end
  if type(result) == 'table' then foreign[#foreign + 1] = result[2] else reached = reached + result end
end
if writes == 0 and someFollowing then writeAgain(someFollowing) end
return { 'ok', reached, foreign }
