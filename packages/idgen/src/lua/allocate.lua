-- Moves a counter up by `count`, from no lower than `seen` and `floor`. The counter is a plain
-- integer, as INCR keeps it. `floor` is a number, 'clock', or 'ask': the caller can compute one.
-- Returns { 'allocated', the last ID before the range, the range's last, nowUs }, 'needsFloor' or
-- 'exhausted'. A counter that has gone back below `seen` is only raised, and the reply is
-- { 'repaired', the counter as found or nil }. Sent twice, it skips a range and repeats nothing.

-- Lua's numbers, like JavaScript's, are exact up to here.
local MAX_ID = 9007199254740991

local function allocate(counter, count, seen, floor)
  local stored = redis.call('GET', counter)
  if stored and not string.match(stored, '^%-?%d+$') then corrupt(counter) end
  local found = tonumber(stored)
  if floor == 'ask' and (not found or found < tonumber(seen)) then return 'needsFloor' end

  local start = math.max(found or 0, seen, floor == 'clock' and nowUs or tonumber(floor) or 0)
  if start >= MAX_ID then return 'exhausted' end
  if (found or 0) < tonumber(seen) then
    redis.call('SET', counter, digits(start), 'KEEPTTL')
    return { 'repaired', stored }
  end
  local last = digits(math.min(start + count, MAX_ID))
  redis.call('SET', counter, last, 'KEEPTTL')
  -- As text, because some clients misread integers just below 2^53.
  return { 'allocated', digits(start), last, nowUs }
end

return eachCall({ 'string' }, allocate)
