-- Returns { 'ok', the days from `from` to `to` that have a check-in, as JSON }. Only reads.
return eachCall({ 'string' }, withinReplyLimit(function(days, from, to)
  local base, bits = readBitmap(days)
  local found = {}
  for index = 1, #bits do
    local first = (base + index - 1) * 8
    if string.byte(bits, index) > 0 then
      for day = math.max(first, from), math.min(first + 7, to) do
        if hasDay(base, bits, day) then found[#found + 1] = day end
      end
    end
  end
  return { 'ok', '[' .. table.concat(found, ',') .. ']' }
end))
