-- Returns { 'ok', the streak that ends on `day` or the day before }, or { 'otherDay', nowMs }. Only reads.
return eachCall({ 'string' }, function(days, day, start, stop)
  if isOtherDay(start, stop) then return { 'otherDay', nowMs } end
  day = tonumber(day)
  local base, bits = readBitmap(days)
  return { 'ok', streakUpTo(base, bits, hasDay(base, bits, day) and day or day - 1) }
end)
