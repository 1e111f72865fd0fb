-- Keeps `member` among the subscription's processes for `leaseMs`, or removes it if that is 0.
-- Returns { 'OK', the live ones }. The list only shares the partitions out: the checkpoints decide
-- who owns one. Safe to send twice.
local members, member, leaseMs, channel = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]

-- A server at maxmemory allows the rest of a script that starts with a removal, even of nothing.
local changes = redis.call('ZREM', members, leaseMs == 0 and member or '')
local live = {}
-- A key that a script has emptied is out of its reach while the slot migrates. So a member that
-- leaves does no more, and one that stays is added before the expired ones go.
if leaseMs > 0 then
  changes = redis.call('ZADD', members, digits(nowMs + leaseMs), member)
    + redis.call('ZREMRANGEBYSCORE', members, '-inf', digits(nowMs))
  redis.call('PEXPIRE', members, digits(math.max(leaseMs, redis.call('PTTL', members))))
  local stored = redis.call('ZRANGE', members, 0, -1, 'WITHSCORES')
  for n = 1, #stored, 2 do
    local leftMs, isLate = leftOf(stored[n], stored[n + 1])
    if isLate then redis.call('ZADD', members, digits(nowMs + leftMs), stored[n]) end
    live[#live + 1] = stored[n]
  end
end
if changes > 0 then redis.pcall('PUBLISH', channel, 'members') end
return { 'OK', live }
