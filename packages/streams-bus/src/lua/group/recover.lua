-- Claims idle entries from consumers that have no lease, up to `limit` and `maxBytes`, without
-- counting an attempt, and removes those consumers once they own nothing.
-- Returns { id, fields, attempts, crashes } for each, the ids of those that someone deleted, the size
-- of an entry that did not fit, and whether there are more to claim.
-- Safe to send twice: sync-group.lua finds what a lost reply carried.
local consumer, minIdleMs, limit, maxBytes = ARGV[3], ARGV[4], tonumber(ARGV[5]), tonumber(ARGV[6])
if not hasGroup() then return { 'NOT_JOINED', group } end
writeEvenIfFull()

local MAX_REMOVED = 1000
local removed, hasMore = {}, false

-- An entry that was delivered before the clock stepped back shows no idle time until that has caught up.
local function idleWith(name, count)
  local rows = pendingWith(name, count, minIdleMs)
  if rows[1] then return rows end
  for _, row in ipairs(redis.call('XPENDING', stream, group, '-', '+', count, name)) do
    if row[3] <= 0 then rows[#rows + 1] = { row[1], row[4] } end
  end
  return rows
end

-- `alone` is the dead consumer's field `alone:`. It exists if that consumer ever recovered an entry,
-- and names its last isolated attempt. An entry in its first attempt has seen no earlier crash.
local function crashesOf(id, attempts, alone)
  if alone == id .. ' ' .. attempts then return 'alone' end
  return alone and attempts > 1 and 'twice' or 'once'
end

-- Gives whether it had to leave some.
local function claimFrom(name)
  local room = limit - #fetched - #deleted
  local alone = redis.call('HGET', state, 'alone:' .. name)
  for i, row in ipairs(idleWith(name, room + 1)) do
    if i > room then return true end
    local id, attempts = unpack(row)
    local fields = fieldsOf(id)
    if not fields then
      skipDeleted(id)
    elseif isQueuedBehind(id) then
      -- It was in a batch with the entry before it, and now waits for that one.
      requeue(id, attempts, nowMs)
    elseif reserve(bytesOf(fields), maxBytes) then
      assign(id, consumer, attempts)
      fetched[#fetched + 1] = { id, fields, attempts, crashesOf(id, attempts, alone) }
    else
      return true
    end
  end
  return false
end

for _, info in ipairs(redis.call('XINFO', 'CONSUMERS', stream, group)) do
  local name = byName(info).name
  if name ~= consumer and tonumber(redis.call('ZSCORE', leases, name) or 0) <= nowMs then
    if name ~= WAITING then hasMore = hasMore or claimFrom(name) end
    if #removed < MAX_REMOVED and removeIfEmpty(name) then removed[#removed + 1] = name end
  end
end
if fetched[1] then redis.call('HSETNX', state, 'alone:' .. consumer, '') end
if removed[1] then redis.call('ZREM', leases, unpack(removed)) end
saveQueues()
return { 'OK', fetched, deleted, nextBytes, hasMore }
