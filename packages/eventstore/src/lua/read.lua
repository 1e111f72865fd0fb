-- Reads up to `count` of an aggregate's records from index `at`, by a `step` of 1 or -1. It stops
-- after the record that reaches `maxBytes`. Only reads. Returns one of
--   { 'PAGE', records }
--   { 'END', records }   the list ended first, or with no records, the first one is archived
local events, recent = KEYS[1], KEYS[2]
local at, step, count, maxBytes = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

local base = tonumber(redis.call('LINDEX', recent, 0) or '')
if base then
  if at < base then return { 'END', {} } end
  events, at = recent, at - base + 1
  if step == -1 then count = math.min(count, at) end
end

local records, taken, bytes = {}, 0, 0
while taken < count do
  -- A list does not tell its records' sizes. Chunks start small, so that few are copied in vain.
  local size = math.min(math.max(taken, 1), 32, count - taken)
  local low = step == 1 and at + taken or at - taken - size + 1
  local chunk = redis.call('LRANGE', events, digits(low), digits(low + size - 1))
  local first = step == 1 and 1 or size
  for n = first, first + step * (size - 1), step do
    local record = chunk[n]
    if not record then return { 'END', records } end
    taken, bytes = taken + 1, bytes + #record
    records[taken] = record
    if bytes >= maxBytes then return { 'PAGE', records } end
  end
end
return { 'PAGE', records }
