-- Leases the first worker id from `first` on that is free, or is the owner's already.
-- Returns the lease, 'allTaken', { 'otherLayout', the stored one }, or 'early' or 'late'
-- if the layout cannot hold the time. Safe to send twice.
local first, ownMs, leaseMs, count, layout = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]
local epoch, layoutEndsAt = tonumber(ARGV[7]), tonumber(ARGV[8])

local stored = redis.call('HGET', workers, 'layout')
if not stored and redis.call('EXISTS', workers) == 1 then return { 'CORRUPT_DATA', workers } end
if stored and stored ~= layout then return { 'otherLayout', stored } end
-- Once stored, a mistaken layout would lock the corrected one out of this name.
if nowMs < epoch then return 'early' end
if math.max(nowMs, ownMs) >= layoutEndsAt then return 'late' end

for step = 0, count - 1 do
  local worker = digits((first + step) % count)
  local endsAt, holder = leaseOf(worker)
  if endsAt <= nowMs or holder == owner then
    redis.call('HSET', workers, 'layout', layout)
    return extend(worker, endsAt, ownMs, leaseMs)
  end
end
return 'allTaken'
