-- Visits the entries after one stream id and up to another, until `maxCount` or about 1 MiB have been
-- read, with the bytes that `visit` says it has read too. Gives the id to go on after, or false at the end.
local function scan(after, last, maxCount, visit)
  local count, bytes, pageSize = 0, 0, 1
  while count < maxCount and bytes < 1048576 do
    local page = redis.call('XRANGE', stream, '(' .. after, last, 'COUNT', pageSize)
    for _, entry in ipairs(page) do
      after, count = entry[1], count + 1
      bytes = bytes + bytesOf(entry[2]) + (visit(after, entry[2]) or 0)
      if bytes >= 1048576 and after ~= last then return after end
    end
    if #page < pageSize or after == last then return false end
    pageSize = lastLarge and isBefore(after, lastLarge) and 1 or math.min(2 * pageSize, 32)
  end
  return after
end
