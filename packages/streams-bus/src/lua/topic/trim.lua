-- Removes entries that every group has acknowledged and that are `keepMs` old. With no group,
-- nobody has read them yet. Returns whether there may be more to remove. Safe to send twice.
local keepMs = tonumber(ARGV[2])
local LIMIT = 10000

local groups = groupsOfStream()
if #groups == 0 or keepMs > nowMs then return { 'OK', false } end

local firstKept = digits(nowMs - keepMs + 1) .. '-0'
local function keepFrom(id)
  if isBefore(id, firstKept) then firstKept = id end
end

-- Computed, because to look the next entry up would copy its payload.
local function successorOf(id)
  local ms, sequence = string.match(id, '(%d+)-(%d+)')
  if sequence == '18446744073709551615' then return digits(ms + 1) .. '-0' end
  -- Lua cannot count this high, so one more entry is kept.
  if #sequence > 14 then return id end
  return ms .. '-' .. digits(sequence + 1)
end

for _, group in ipairs(groups) do
  local oldest = redis.call('XPENDING', stream, group.name, '-', '+', 1)[1]
  if oldest then keepFrom(oldest[1]) end
  keepFrom(successorOf(group['last-delivered-id']))
end

-- Only the rough form takes a limit. The exact one then has part of one node left to do.
if redis.call('XTRIM', stream, 'MINID', '~', firstKept, 'LIMIT', LIMIT) > LIMIT / 2 then
  return { 'OK', true }
end
redis.call('XTRIM', stream, 'MINID', firstKept)
return { 'OK', false }
