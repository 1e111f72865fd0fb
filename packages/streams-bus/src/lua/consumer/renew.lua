-- Extends a consumer's lease. It is NOT_JOINED if Redis no longer has it. Safe to send twice.
-- It has one key and never empties it, so it also works while the slot is moving.
local leases, consumer, leaseMs = KEYS[1], ARGV[1], tonumber(ARGV[2])

if not redis.call('ZSCORE', leases, consumer) then return 'NOT_JOINED' end
-- A server at maxmemory allows a removal, even of nothing, and then the rest of the script.
redis.call('ZREM', leases, '')
redis.call('ZADD', leases, digits(nowMs + leaseMs), consumer)
return 'OK'
