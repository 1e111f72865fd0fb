-- Gives the next number of the period from `start` to `stop`, above `seen`. Returns { 'ok', number,
-- the counter as found }, or { 'otherPeriod', nowMs } with nothing written. Sent twice, it skips one.

-- A clock that is set back, or that of a promoted replica, can return to a period that had ended.
local KEEP_MS = 7 * 86400000

return eachCall({ 'string' }, function(counter, start, stop, seen)
  if nowMs < tonumber(start) or nowMs >= tonumber(stop) then return { 'otherPeriod', nowMs } end
  local stored = redis.call('GET', counter) or '0'
  if not string.match(stored, '^%d+$') then corrupt(counter) end
  local number = math.max(stored, seen) + 1
  redis.call('SET', counter, digits(number), 'PXAT', digits(stop + KEEP_MS))
  return { 'ok', number, tonumber(stored) }
end)
