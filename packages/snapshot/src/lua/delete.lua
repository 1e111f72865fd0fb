-- Removes a snapshot of any schema, a damaged one too, but no key of another type.
-- Returns 'deleted' or 'absent'. Safe to send twice, though it then returns 'absent'.
local function delete(snapshot)
  local isAbsent = redis.call('HLEN', snapshot) == 0
  if isAbsent then
    -- A WAIT covers an earlier attempt only after a write, which a server at maxmemory allows after a removal.
    redis.call('HDEL', snapshot, '')
    redis.call('HSET', snapshot, '', '')
  end
  redis.call('UNLINK', snapshot)
  return isAbsent and 'absent' or 'deleted'
end

return eachCall({ 'hash' }, delete)
