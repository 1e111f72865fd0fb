-- Ends a follow, and removes the author's items. Returns 'unfollowed' or 'absent'. Safe to send twice.
local function unfollow(following, inbox, merged, author)
  local items, start = redis.call('ZRANGE', inbox, 0, -1), author .. ':'
  redis.call('SCARD', merged) -- Checks its type.
  local wasFollowing = redis.call('ZREM', following, author)
  redis.call('SREM', merged, author)
  for _, item in ipairs(items) do
    if string.sub(item, 1, #start) == start then redis.call('ZREM', inbox, item) end
  end
  return wasFollowing == 1 and 'unfollowed' or 'absent'
end

return eachCall({ 'zset', 'zset', 'set' }, unfollow)
