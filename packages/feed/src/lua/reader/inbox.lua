-- Returns a slice of the inbox, the authors to merge into it, what `gapReached` gives, and the
-- server's time in microseconds. Only reads.
local function inbox(items, merged, read, direction, count, score, member)
  local page, gap = slice(items, direction, count, score, member), gapReached(read, '-inf')
  if gap > 0 then
    local found = cjson.decode(page)
    local lowest = direction == 'up' and score or (#found == 2 * count and found[2] or '-inf')
    gap = gapReached(read, lowest)
  end
  return { 'ok', page, redis.call('SMEMBERS', merged), gap, nowUs }
end

return eachCall({ 'zset', 'set', 'hash' }, withinReplyLimit(inbox))
