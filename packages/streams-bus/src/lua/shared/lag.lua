-- Redis takes a group's lag from its count of entries read. Before 7.4 that count is not replicated or
-- written to the AOF, so after a failover or a restart it can stay too low, and the lag too high.

-- How many entries come after `id`. Nothing if there are `limit` or more, or too many bytes to copy.
local function countAfter(id, limit)
  if lastLarge and isBefore(id, lastLarge) then return end
  local step, count, bytes = math.min(limit, 16), 0, 0
  while count < limit and bytes < 1048576 do
    local page = redis.call('XRANGE', stream, '(' .. id, '+', 'COUNT', step)
    if #page < step then return count + #page end
    for _, entry in ipairs(page) do bytes = bytes + bytesOf(entry[2]) end
    id, count = page[step][1], count + step
  end
end

-- A group's lag and read count, from its XINFO. A backlog of under `limit` entries is counted.
local function progressOf(info, limit)
  if info.lag == 0 and info['entries-read'] then return 0, info['entries-read'] end
  local length = redis.call('XLEN', stream)
  local lag = countAfter(info['last-delivered-id'], limit) or (info.lag and math.min(info.lag, length))
  -- Redis starts to count with the group's first read.
  local added = info.lag and (info['entries-read'] and info['entries-read'] + info.lag or length)
  return lag, added and added - lag
end
