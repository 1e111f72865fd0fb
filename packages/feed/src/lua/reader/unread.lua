-- Returns the count of unread items in the inbox, the mark, the merged authors, and what `gapReached`
-- gives. Those authors' items are left out, since they are counted at the source. Only reads.
local function unread(inbox, merged, mark)
  local stored = redis.call('HMGET', mark, 'score', 'member')
  local score, member = stored[1] or '-inf', stored[2] or ''
  local _, read = ranksAround(inbox, score, member)
  local count, authors = redis.call('ZCARD', inbox) - read, redis.call('SMEMBERS', merged)
  if authors[1] then
    local isMerged = {}
    for _, author in ipairs(authors) do isMerged[author] = true end
    for _, item in ipairs(redis.call('ZRANGE', inbox, read, -1)) do
      if isMerged[string.match(item, '^[^:]*')] then count = count - 1 end
    end
  end
  return { 'ok', count, score, member, authors, gapReached(mark, score) }
end

return eachCall({ 'zset', 'set', 'hash' }, unread)
