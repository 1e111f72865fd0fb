-- Ends an entry's TTL now, and revokes the lease of any load of its key.
-- Safe to send twice: an entry that is stale already gains no time.
local function markStale(entry, lease, wakeChannel, key, dropChannel)
  local _, endLease = openLease(lease, wakeChannel, key)
  local freshUntil, keepMs = parse(redis.call('GETRANGE', entry, 0, 63))
  if keepMs == '0' then
    redis.call('DEL', entry)
  elseif freshUntil and tonumber(freshUntil) > nowMs then
    -- Values can be large, so the time is overwritten in place.
    redis.call('SETRANGE', entry, #'1|', string.format('%0' .. #freshUntil .. 'd', nowMs))
    if keepMs ~= '-1' then redis.call('PEXPIREAT', entry, digits(nowMs + keepMs)) end
  end
  endLease()
  notify(dropChannel, 'key:' .. key)
  return 'ok'
end

return eachCall({ 'string', 'hash' }, markStale)
