-- Reads the records that a page of the log points at. KEYS are the set of erased aggregates and then
-- some aggregates' lists. ARGV has three for each list: the aggregate, a first and a last index.
-- Returns { 'OK', lists }: each one's records, or 0 for an erased aggregate. Only reads.
local replies = {}
for n = 1, #KEYS - 1 do
  local records = redis.call('LRANGE', KEYS[n + 1], ARGV[3 * n - 1], ARGV[3 * n])
  local isErased = #records == 0 and redis.call('SISMEMBER', KEYS[1], ARGV[3 * n - 2]) == 1
  replies[n] = isErased and 0 or records
end
return { 'OK', replies }
