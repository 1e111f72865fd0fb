-- Makes `owner` the partition's owner, if it has none and is not paused. One whose log was rewound goes
-- only to an owner that `canRewind`. Safe to send twice. Returns one of
--   { 'CLAIMED', offset, mark, the time, the lost offset or 0 }
--   { 'BUSY', ms until it may be free }
--   'NOTED'                               `seen` has shown a rewind: claim again without it
--   { 'REWOUND', offset, the lost offset }
local function claim(checkpoint, log, owner, leaseMs, seen, canRewind)
  if noteRewind(checkpoint, log, seen) then return 'NOTED' end
  followClock(checkpoint)
  local state = stateOf(checkpoint)
  if state.lostOffset and canRewind == '0' then return { 'REWOUND', state.offset, state.lostOffset } end
  local waitMs = state.owner == owner and 0 or state.leasedMs
  for _, leftMs in pairs(pausesOf(checkpoint)) do waitMs = math.max(waitMs, leftMs) end
  if waitMs > 0 then return { 'BUSY', waitMs } end
  local mark = markAt(log, digits(state.offset)) or corrupt(log)
  setOwner(checkpoint, owner, nowMs + leaseMs, state.offset)
  redis.call('HSET', checkpoint, 'claimedAt', digits(nowMs))
  return { 'CLAIMED', state.offset, mark, nowMs, state.lostOffset or 0 }
end

return eachCall({ 'hash', 'stream' }, claim)
