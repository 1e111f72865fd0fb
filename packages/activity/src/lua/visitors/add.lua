-- Adds visitors to some days. For each key, ARGV has the times between which it is the right key, its
-- expiry, the number of visitors, and those. Returns { 'ok', nowMs, an outcome for each key }. Safe
-- to send twice.
local function add(key, at)
  local start, stop, expiresAt, count = unpack(ARGV, at, at + 3)
  if nowMs < tonumber(start) or nowMs >= tonumber(stop) then return 'otherDay' end
  if nowMs >= tonumber(expiresAt) then return 'added' end
  local changed = redis.pcall('PFADD', key, unpack(ARGV, at + 4, at + 3 + count))
  if type(changed) == 'table' then
    if string.find(changed.err, 'WRONGTYPE', 1, true) then return 'corrupt' end
    return changed
  end
  -- A repeat writes too, so that WAIT covers the first attempt.
  redis.call('PEXPIREAT', key, expiresAt)
  return 'added'
end

local outcomes, at = {}, 1
for n, key in ipairs(KEYS) do
  outcomes[n] = add(key, at)
  if type(outcomes[n]) == 'table' then return outcomes[n] end
  at = at + 4 + ARGV[at + 3]
end
return { 'ok', nowMs, outcomes }
