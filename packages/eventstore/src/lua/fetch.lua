-- Reads the records that a page of the log points at. KEYS are the set of erased aggregates and then
-- some aggregates' lists. ARGV has three for each list: the aggregate, a first and a last index. After
-- them, 'recent' says that these are the lists of aggregates with archived events.
-- Returns { 'OK', lists }: each one's records, or 0 for an erased aggregate. Only reads.
local isRecent = ARGV[3 * #KEYS - 2] == 'recent'

-- An archived record is an empty string.
local function recentRecords(list, first, last)
  local base = tonumber(redis.call('LINDEX', list, 0) or '')
  if not base or last < base then return {} end
  local records = redis.call('LRANGE', list, math.max(first - base, 0) + 1, last - base + 1)
  for _ = first + 1, base do table.insert(records, 1, '') end
  return records
end

local replies = {}
for n = 1, #KEYS - 1 do
  local list, first, last = KEYS[n + 1], ARGV[3 * n - 1], ARGV[3 * n]
  local records = isRecent and recentRecords(list, tonumber(first), tonumber(last))
    or redis.call('LRANGE', list, first, last)
  local isErased = #records == 0 and redis.call('SISMEMBER', KEYS[1], ARGV[3 * n - 2]) == 1
  replies[n] = isErased and 0 or records
end
return { 'OK', replies }
