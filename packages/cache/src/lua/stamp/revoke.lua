-- Invalidates every entry and load that carries this stamp. Safe to send twice.
local function revoke(key, dropChannel, invalidation)
  local stamp = redis.call('GET', key)
  if stamp and not string.match(stamp, '^%x+$') then corrupt(key) end
  redis.call('DEL', key)
  notify(dropChannel, invalidation)
  return 'ok'
end

return eachCall({ 'string' }, revoke)
