-- Returns the longer lease, or 'notHeld' if the worker id is no longer the owner's. Safe to send twice.
local worker, ownMs, leaseMs = ARGV[2], ARGV[3], ARGV[4]

local endsAt, holder = leaseOf(worker)
if holder ~= owner then return 'notHeld' end
-- A server at maxmemory refuses only a script's first write, and never a removal.
redis.call('HDEL', workers, worker)
return extend(worker, endsAt, ownMs, leaseMs)
