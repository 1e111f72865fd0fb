-- One hash holds the layout, and for each worker id `<until> <owner>`. An owner uses only times
-- before its `until`, and the next one only times from then on. So no clock can cause a duplicate.
local workers, owner = KEYS[1], ARGV[1]

local function leaseOf(worker)
  local endsAt, holder = string.match(redis.call('HGET', workers, worker) or '', '^(%d+) (.+)$')
  return tonumber(endsAt) or 0, holder
end

local function setLease(worker, endsAt)
  redis.call('HSET', workers, worker, digits(endsAt) .. ' ' .. owner)
end

-- `ownMs` is the owner's time, which is ahead of ours if this server's clock has stepped back.
-- It always writes, so that a WAIT covers it. Returns { 'leased', worker, until, nowUs }.
local function extend(worker, endsAt, ownMs, leaseMs)
  endsAt = math.max(endsAt, math.max(nowMs, ownMs) + leaseMs)
  setLease(worker, endsAt)
  return { 'leased', tonumber(worker), endsAt, nowUs }
end
