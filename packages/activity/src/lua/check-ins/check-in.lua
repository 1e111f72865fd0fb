-- Marks a day. Returns { 'first' or 'already', the day, its streak }, or { 'otherDay', nowMs } with
-- nothing written. Safe to send twice: `winners` has the `id` of the call that was first.
local REMEMBER_MS = 2 * 86400000

local function withDay(base, bits, day)
  local byteOfDay = math.floor(day / 8)
  local first = math.min(base or byteOfDay, byteOfDay)
  local index = byteOfDay - first + 1
  bits = string.rep('\0', (base or first) - first) .. bits
  bits = bits .. string.rep('\0', index - #bits)
  local byte = string.char(bit.bor(string.byte(bits, index), 2 ^ (day % 8)))
  return first, string.sub(bits, 1, index - 1) .. byte .. string.sub(bits, index + 1)
end

local function dayWonBy(id, winners, earliest, latest)
  for day = latest, earliest, -1 do
    if tonumber(redis.call('ZSCORE', winners, day .. ' ' .. id) or 0) > nowMs then return day end
  end
end

return eachCall({ 'string', 'zset' }, function(days, winners, day, start, stop, id)
  if isOtherDay(start, stop) then return { 'otherDay', nowMs } end
  day = tonumber(day)
  local base, bits = readBitmap(days)
  -- A repeat can come after midnight. With a short day among them, 48 hours touch four dates.
  local won = dayWonBy(id, winners, start == '' and day or day - 3, day)
  if not won and hasDay(base, bits, day) then return { 'already', day, streakUpTo(base, bits, day) } end

  day = won or day
  base, bits = withDay(base, bits, day)
  -- A repeat writes too, so that WAIT covers the first attempt.
  redis.call('SET', days, struct.pack(HEADER, 1, base) .. bits)
  if not won then
    redis.call('ZADD', winners, digits(nowMs + REMEMBER_MS), day .. ' ' .. id)
    redis.call('ZREMRANGEBYSCORE', winners, '-inf', digits(nowMs))
    redis.call('PEXPIRE', winners, REMEMBER_MS)
  end
  return { 'first', day, streakUpTo(base, bits, day) }
end)
