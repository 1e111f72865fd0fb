-- Removes a consumer that has no handler running. What it still owns came in a reply that never
-- arrived, and is requeued at no cost. Safe to send twice.
local consumer, MAX_ENTRIES = ARGV[3], 1000
problem = findGroupProblem({ 'OK' })
if problem then return problem end
writeEvenIfFull()

for _, row in ipairs(pendingWith(consumer, MAX_ENTRIES)) do requeue(row[1], noteOf(row[1]) or {}, 0) end
-- If any are left, the others recover them.
redis.call('ZADD', leases, 0, consumer)
removeIfEmpty(consumer)
removeIfEmpty(WAITING)
saveLanes()
-- This one may have been woken for new work, or have kept the time for a retry.
saveIdle(wakeFirst(idleConsumers()))
return { 'OK' }
