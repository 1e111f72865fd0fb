-- Brings a group from format 1 to format 2, a page of its pending entries at a time, and returns
-- whether there are more. Format 1 has the same entries, attempts, retries and dead letters, and key
-- queues that say nothing more. Safe to send twice: the second call takes the next page.
local MAX_ENTRIES, MAX_BYTES = 300, 1048576
if not hasGroup(group) or stored.format == FORMAT then return { 'OK', false } end
writeEvenIfFull()
-- From here on, the scripts of format 1 refuse the partition.
storeFormat()

local after, ordered = unpack(redis.call('HMGET', state, 'upgradedTo', 'ordered'))
local pending, bytes = redis.call('XPENDING', stream, group, '(' .. (after or '0-0'), '+', MAX_ENTRIES), 0
for _, row in ipairs(pending) do
  if bytes >= MAX_BYTES then break end
  local id, owner, _, attempts = unpack(row)
  local fields = fieldsOf(id) or {}
  local key = valuesOf(fields).key
  if owner == WAITING then
    if attempts > 0 then saveNote(id, { attempts = attempts }) end
    if not redis.call('ZSCORE', due, id) then
      enqueue(id, key or NO_KEY, 0)
    elseif key then
      hold(id, WAITING, key)
    end
  else
    -- It stays with its consumer until that one's lease ends. An unordered one may yet send a bare XACK.
    if key and ordered == '1' then hold(id, owner, key) end
    if redis.call('HGET', state, 'alone:' .. owner) == id .. ' ' .. attempts then saveNote(id, { alone = attempts }) end
  end
  after, bytes = id, bytes + bytesOf(fields)
end
saveLanes()

if pending[1] then
  redis.call('HSET', state, 'upgradedTo', after)
  return { 'OK', true }
end
local KEPT = { start = true, paused = true, longestLeaseMs = true, seek = true, seekingUntil = true, turn = true }
for _, field in ipairs(redis.call('HKEYS', state)) do
  if not KEPT[field] then redis.call('HDEL', state, field) end
end
redis.call('UNLINK', formerLines)
redis.call('HSET', state, 'format', FORMAT, 'readTo', lastDeliveredId(), 'read', (countPending()))
return { 'OK', false }
