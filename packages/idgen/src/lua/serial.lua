-- Gives the next number of the period from `start` to `stop`, above `seen` and `floor`. That is a
-- number, 'clock', or 'ask': the caller can compute one. Returns { 'ok', number, the counter as found },
-- or with nothing written { 'otherPeriod', nowMs } or 'needsFloor'. Sent twice, it skips one.

-- A clock that is set back, or that of a promoted replica, can return to a period that had ended.
local KEEP_MS = 7 * 86400000

return eachCall({ 'string' }, function(counter, start, stop, seen, floor)
  if nowMs < tonumber(start) or nowMs >= tonumber(stop) then return { 'otherPeriod', nowMs } end
  local stored = redis.call('GET', counter) or '0'
  if not string.match(stored, '^%d+$') then corrupt(counter) end
  -- A caller that has seen no number of this period cannot tell a restored counter from a right one.
  if floor == 'ask' and (seen == '0' or tonumber(stored) < tonumber(seen)) then return 'needsFloor' end
  local least = floor == 'clock' and nowUs - start * 1000 or tonumber(floor) or 0
  local number = math.max(stored, seen, least) + 1
  redis.call('SET', counter, digits(number), 'PXAT', digits(stop + KEEP_MS))
  return { 'ok', number, tonumber(stored) }
end)
