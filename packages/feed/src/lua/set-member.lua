-- Adds a member at score 0, or removes it. Returns 'changed' or 'unchanged'. Safe to send twice.
return eachCall({ 'zset' }, function(set, member, isMember)
  local changed = isMember == '1' and redis.call('ZADD', set, '0', member) or redis.call('ZREM', set, member)
  if changed == 1 then return 'changed' end
  writeAgain(set)
  return 'unchanged'
end)
