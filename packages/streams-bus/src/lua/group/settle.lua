-- Applies a consumer's settlements of its entries. fetch.lua follows in the same script.
-- Acknowledgements come as one list of ids, and each other settlement as kind, id, attempts, detail.
-- Safe to send twice: attempts are set, not added, and only an entry's owner can settle it.
local consumer, partition, isOrdered, sequence = ARGV[3], ARGV[4], ARGV[5] == '1', tonumber(ARGV[6])
local limit, maxBytes, readsNew = tonumber(ARGV[7]), tonumber(ARGV[8]), ARGV[9] == '1'
local acks, FIRST_SETTLEMENT = ARGV[10], 11
local MAX_COPIED_FIELDS, MAX_NAME_BYTES = 1000, 1024
if not hasGroup() then return { 'NOT_JOINED', group } end
writeEvenIfFull()

-- A call that timed out can still arrive, after the consumer has fetched the same entries again.
if sequence < tonumber(redis.call('HGET', state, 'turn:' .. consumer) or 0) then return { 'LATE' } end
local hasLease = redis.call('ZSCORE', leases, consumer)
if limit > 0 and not hasLease then return { 'NOT_JOINED', group } end
if hasLease then redis.call('HSET', state, 'turn:' .. consumer, sequence) end

local refused = {}

-- A dead letter is four fields of its own, and then the entry that a replay adds.
local function deadLetter(id, fields, attempts, reason)
  local values, place = valuesOf(fields), partition .. '-' .. id
  local name = values.id or place
  if #name > MAX_NAME_BYTES or redis.call('HEXISTS', deadIndex, name) == 1 then name = place end
  local letter = {
    'letter', name, 'entry', id, 'attempts', attempts, 'error', reason,
    'id', values.id or place,
    'publishedAt', values.publishedAt or string.match(id, '%d+'),
    'onlyGroup', group,
  }
  for i = 1, math.min(#fields, 2 * MAX_COPIED_FIELDS), 2 do
    if fields[i] ~= 'id' and fields[i] ~= 'publishedAt' and fields[i] ~= 'onlyGroup' then
      table.insert(letter, fields[i])
      table.insert(letter, fields[i + 1])
    end
  end
  -- After an XGROUP SETID, the same entry can become a dead letter twice.
  local earlier = redis.call('HGET', deadIndex, name)
  redis.call('HSET', deadIndex, name, redis.call('XADD', dead, '*', unpack(letter)))
  if earlier then redis.call('XDEL', dead, earlier) end
  finish(id)
end

-- Gives false if the entry is no longer this consumer's.
local function apply(kind, id, attempts, detail)
  local owner = pendingOf(id)
  if not owner then
    dequeue(id)
    return kind ~= 'begin'
  end
  if owner ~= consumer then return false end
  if kind == 'ack' then
    finish(id)
    return true
  end
  local exists
  if kind == 'dead' then
    exists = fieldsOf(id)
    if exists then deadLetter(id, exists, attempts, detail) end
  else
    exists = assign(id, kind == 'begin' and consumer or WAITING, attempts)
  end
  if not exists then
    skipDeleted(id)
    return false
  end
  if kind == 'wait' then redis.call('ZADD', due, nowMs + detail, id) end
  if kind == 'begin' and detail == 'alone' then
    redis.call('HSET', state, 'alone:' .. consumer, id .. ' ' .. attempts)
  end
  return true
end

local ackedIds = {}
for id in string.gmatch(acks, '%S+') do ackedIds[#ackedIds + 1] = id end
if isOrdered then
  for _, id in ipairs(ackedIds) do apply('ack', id) end
elseif ackedIds[1] then
  -- The work is done, whoever has the entry by now.
  redis.call('XACK', stream, group, unpack(ackedIds))
end

for i = FIRST_SETTLEMENT, #ARGV, 4 do
  if not apply(unpack(ARGV, i, i + 3)) then refused[#refused + 1] = ARGV[i + 1] end
end
