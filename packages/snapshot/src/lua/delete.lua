-- Removes a snapshot of any schema, a damaged one too, but no key of another type.
-- Returns 'deleted' or 'absent'. Safe to send twice, though it then returns 'absent'.
local function delete(snapshot)
  if redis.call('HLEN', snapshot) == 0 then return 'absent' end
  redis.call('UNLINK', snapshot)
  return 'deleted'
end

return eachCall({ 'hash' }, delete)
