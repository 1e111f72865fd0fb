-- Applies a consumer's settlements of its entries, in order. fetch.lua follows in the same script.
-- The first acknowledgements come as one list of ids. Each other settlement is kind, id, attempts,
-- detail, failure and reply. Those with a reply have its key at the end of KEYS.
-- Safe to send twice: attempts are set, not added, and only an entry's owner can settle it.
local consumer, partition, isOrdered, sequence = ARGV[3], ARGV[4], ARGV[5] == '1', tonumber(ARGV[6])
local limit, maxBytes, readsNew, takesRuns = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9] == '1', ARGV[10] == '1'
local acks, FIRST_SETTLEMENT = ARGV[11], 12
if not hasGroup() then return { 'NOT_JOINED', group } end
writeEvenIfFull()

-- A call that timed out can still arrive, after the consumer has fetched the same entries again.
if sequence < tonumber(redis.call('HGET', state, 'turn:' .. consumer) or 0) then return { 'LATE' } end
local hasLease = redis.call('ZSCORE', leases, consumer)
if limit > 0 and not hasLease then return { 'NOT_JOINED', group } end
if hasLease then redis.call('HSET', state, 'turn:' .. consumer, sequence) end

local refused = {}

-- Gives false if the entry is no longer this consumer's.
local function apply(kind, id, attempts, detail, failure)
  local owner, counted = pendingOf(id)
  if not owner then
    dequeue(id)
    return kind ~= 'begin'
  end
  if owner ~= consumer then return false end
  if kind == 'ack' then
    -- An earlier entry of its batch and key will run again, so this one must follow it again.
    if isOrdered and isQueuedBehind(id) then
      requeue(id, counted, nowMs)
      return false
    end
    finish(id)
    return true
  end
  local exists
  if kind == 'dead' then
    exists = fieldsOf(id)
    if exists then deadLetter(partition, id, exists, attempts, detail, failure) end
  elseif kind == 'wait' then
    exists = requeue(id, attempts, nowMs + detail)
    noteLongest('longestWaitMs', tonumber(detail))
  else
    exists = assign(id, consumer, attempts)
  end
  if not exists then
    skipDeleted(id)
    return false
  end
  if kind == 'begin' and detail == 'alone' then
    redis.call('HSET', state, 'alone:' .. consumer, id .. ' ' .. attempts)
  end
  return true
end

-- Does what `apply` would, with a few commands for all the usual entries together.
local function acknowledgeInOrder(ids)
  local isOwned, keyFields, lineFields, done = {}, {}, {}, {}
  for _, row in ipairs(redis.call('XPENDING', stream, group, '-', '+', #ids, consumer)) do isOwned[row[1]] = true end
  for i = 1, #ids do keyFields[i] = 'key:' .. ids[i] end
  readAhead(keyFields)
  for i = 1, #ids do
    local key = queueField(keyFields[i])
    lineFields[i] = 'line:' .. (key or '')
  end
  readAhead(lineFields)
  for i, id in ipairs(ids) do
    if isOwned[id] and dequeue(id, keyFields[i], lineFields[i]) then done[#done + 1] = id else apply('ack', id) end
  end
  if done[1] then redis.call('XACK', stream, group, unpack(done)) end
end

local ackedIds = {}
for id in string.gmatch(acks, '%S+') do ackedIds[#ackedIds + 1] = id end
if ackedIds[1] and isOrdered then
  acknowledgeInOrder(ackedIds)
elseif ackedIds[1] then
  -- The work is done, whoever has the entry by now.
  redis.call('XACK', stream, group, unpack(ackedIds))
end

local replyAt = 8
for i = FIRST_SETTLEMENT, #ARGV, 6 do
  local wasApplied, reply = apply(unpack(ARGV, i, i + 4)), ARGV[i + 5]
  if not wasApplied then refused[#refused + 1] = ARGV[i + 1] end
  if reply ~= '' then
    replyAt = replyAt + 1
    if wasApplied then storeReply(KEYS[replyAt], reply) end
  end
end
announceReplies()
