-- A WAIT confirms only what precedes its own connection's last write. So a call that finds its work done
-- already makes this harmless write to a sorted set, to have the earlier attempt confirmed.
local function writeAgain(set)
  -- A removal comes first, even of nothing, so a server at maxmemory allows the rest.
  redis.call('ZREM', set, '')
  redis.call('ZADD', set, '0', '')
  redis.call('ZREM', set, '')
end
