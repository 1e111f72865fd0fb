-- Ends the lease just after the last time that the owner used. Safe to send twice.
local worker, lastMs = ARGV[2], ARGV[3]

if select(2, leaseOf(worker)) == owner then setLease(worker, lastMs + 1) end
return 'released'
