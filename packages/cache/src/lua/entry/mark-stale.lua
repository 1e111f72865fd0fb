-- Ends an entry's TTL now, and revokes the lease of any load of its key.
-- Safe to send twice: an entry that is stale already gains no time.
local function markStale(entry, lease, wakeChannel, key, dropChannel)
  local _, endLease = openLease(lease, wakeChannel, key)
  local freshUntil, keepMs = parse(redis.call('GETRANGE', entry, 0, 63))
  touchLease(lease)
  if keepMs == '0' then
    redis.call('DEL', entry)
  elseif freshUntil and string.sub(freshUntil, 1, 1) ~= '0' then
    local staleFrom = math.min(freshUntil, nowMs)
    -- Values can be large, so the time is overwritten in place.
    redis.call('SETRANGE', entry, #'1|', string.format('%0' .. #freshUntil .. 'd', math.floor(staleFrom / 10)))
    if keepMs ~= '-1' then redis.call('PEXPIREAT', entry, digits(staleFrom + keepMs)) end
  end
  endLease()
  notify(dropChannel, 'key:' .. key)
  return 'ok'
end

return eachCall({ 'string', 'hash' }, markStale)
