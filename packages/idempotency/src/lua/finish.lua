-- Stores the result, unless another call has the key. A key that is merely free takes it, since that
-- keeps the work from being done again. Returns 'stored' or 'lost'. Safe to send twice.
return eachCall({ 'hash' }, function(record, owner, fingerprint, result, ttlMs)
  local holder = ownerOf(record)
  if holder and holder ~= owner then return 'lost' end
  redis.call('HSET', record, 'fingerprint', fingerprint, 'owner', owner, 'result', result)
  redis.call('PEXPIRE', record, ttlMs)
  return 'stored'
end)
