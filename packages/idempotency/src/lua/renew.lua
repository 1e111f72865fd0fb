-- Returns 'renewed' or 'lost'. Safe to send twice, and after the result, whose TTL it leaves alone.
return eachCall({ 'hash' }, function(record, owner, leaseMs)
  local holder, isDone = ownerOf(record)
  if holder ~= owner then return 'lost' end
  if not isDone then redis.call('PEXPIRE', record, leaseMs) end
  return 'renewed'
end)
