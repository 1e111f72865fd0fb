-- Does a fan-out's task for some readers. KEYS has two for each: whom they follow, and their inbox,
-- or with 'merge' their merged authors. ARGV has the task, the author, the trimming rank, and then
-- times and items. Returns { 'ok', how many of them follow the author, any keys that hold something
-- else }. Safe to send twice.
local task, author, trimRank = ARGV[1], ARGV[2], ARGV[3]
local types = { 'zset', task == 'merge' and 'set' or 'zset' }

-- Stops when the inbox is empty, since a migrating slot refuses any command on an emptied key.
local function remove(inbox)
  local left = #ARGV > 5 and redis.call('ZCARD', inbox) or 1
  for n = 5, #ARGV, 2 do
    if left > 0 then left = left - redis.call('ZREM', inbox, ARGV[n]) end
  end
end

local function deliver(following, target)
  -- In the reader's own slot, so nothing can arrive after an unfollow.
  if not redis.call('ZSCORE', following, author) then return 0 end
  if task == 'merge' then
    redis.call('SADD', target, author)
  elseif task == 'remove' then
    remove(target)
  else
    local mode = task == 'backfill' and 'NX' or 'CH'
    for n = 4, #ARGV, 2 do redis.call('ZADD', target, mode, ARGV[n], ARGV[n + 1]) end
    redis.call('ZREMRANGEBYRANK', target, '0', trimRank)
  end
  return 1
end

local reached, foreign, call = 0, {}, {}
for n = 1, #KEYS, 2 do
  call[1], call[2] = KEYS[n], KEYS[n + 1]
  local result, failure = runCall(types, deliver, call)
  if failure then return failure end
  if type(result) == 'table' then foreign[#foreign + 1] = result[2] else reached = reached + result end
end
return { 'ok', reached, foreign }
