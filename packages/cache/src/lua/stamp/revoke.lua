-- Invalidates every entry and load that carries this stamp. Safe to send twice.
local function revoke(key, dropChannel, invalidation)
  local stamp = redis.call('GET', key)
  if stamp and not string.match(stamp, '^%x+$') then corrupt(key) end
  if not stamp then
    -- WAIT confirms only what this connection wrote. A server at maxmemory allows that after a removal.
    redis.call('DEL', key)
    redis.call('SET', key, 0)
  end
  redis.call('DEL', key)
  notify(dropChannel, invalidation)
  return 'ok'
end

return eachCall({ 'string' }, revoke)
