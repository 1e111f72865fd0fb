-- Removes the checkpoint, or with `isTrial` only says whether it could. A live member would create it
-- again, even one that owns nothing. Returns 'IN_USE', 'FREE', 'DELETED' or 'ABSENT'.
-- Safe to send twice.
local function delete(checkpoint, members, index, field, isTrial)
  followClock(checkpoint)
  local state = stateOf(checkpoint)
  local hasMembers = redis.call('ZCOUNT', members, '(' .. digits(nowMs), '+inf') > 0
  if hasMembers or state.leasedMs > 0 or isResetting(checkpoint) then return 'IN_USE' end
  if not state.exists then return 'ABSENT' end
  if isTrial == '1' then return 'FREE' end
  redis.call('HDEL', index, field)
  redis.call('DEL', checkpoint)
  return 'DELETED'
end

return eachCall({ 'hash', 'zset', 'hash' }, delete)
