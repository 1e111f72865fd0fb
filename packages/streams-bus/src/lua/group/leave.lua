-- Removes a consumer that has no handler running. What it still owns came in a reply that never
-- arrived, and is requeued without counting that read. Safe to send twice.
local consumer, limit = ARGV[3], ARGV[4]
if not hasGroup() then return { 'OK' } end

for _, row in ipairs(pendingWith(consumer, limit)) do
  local id, attempts = unpack(row)
  requeue(id, attempts > 1 and attempts or 0, 0)
end
redis.call('ZREM', leases, consumer)
removeIfEmpty(consumer)
removeIfEmpty(WAITING)
return { 'OK' }
