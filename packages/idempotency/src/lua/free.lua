-- Frees the key, if `owner` has it with no result. Returns 'free'. Safe to send twice.
return eachCall({ 'hash' }, function(record, owner)
  local holder, isDone = ownerOf(record)
  if holder == owner and not isDone then redis.call('DEL', record) end
  return 'free'
end)
