-- Ends a follow, and removes the author's items. Returns 'unfollowed' or 'absent'. Safe to send twice.
local function unfollow(following, inbox, merged, read, author, maxLength)
  local items, start = redis.call('ZRANGE', inbox, 0, -1), author .. ':'
  redis.call('SCARD', merged) -- Checks its type.
  local gap = gapAfterRemoval(inbox, read, #items >= tonumber(maxLength))
  local wasFollowing = redis.call('ZREM', following, author)
  redis.call('SREM', merged, author)
  for _, item in ipairs(items) do
    if string.sub(item, 1, #start) == start then redis.call('ZREM', inbox, item) end
  end
  if wasFollowing == 0 then
    writeAgain(following)
    return 'absent'
  end
  noteGap(read, gap)
  return 'unfollowed'
end

return eachCall({ 'zset', 'zset', 'set', 'hash' }, unfollow)
