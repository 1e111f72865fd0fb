-- Makes `owner` the partition's owner, if it has none and is not paused. One whose log was rewound goes
-- only to an owner that `canRewind`. Safe to send twice. Returns one of
--   { 'CLAIMED', offset, mark, the time, the lost offset or 0, sink, suspects, deaths }
--   { 'BUSY', ms until it may be free }
--   'NOTED'                               `seen` has shown a rewind: claim again without it
--   { 'REWOUND', offset, the lost offset }
-- The mark is '?' if it is archived. If the last owner died, `suspects` is the head's offset, or else 0.
-- `deaths` counts the attempts at the next entry, if that owner died on it.
local function claim(checkpoint, log, owner, leaseMs, seen, canRewind)
  local status = noteRewind(checkpoint, log, seen)
  if status then return status end
  followClock(checkpoint)
  local state = stateOf(checkpoint)
  if state.lostOffset and canRewind == '0' then return { 'REWOUND', state.offset, state.lostOffset } end
  local waitMs = state.owner == owner and 0 or state.leasedMs
  for _, leftMs in pairs(pausesOf(checkpoint)) do waitMs = math.max(waitMs, leftMs) end
  if waitMs > 0 then return { 'BUSY', waitMs } end
  local mark = markAt(log, digits(state.offset)) or isTrimmed(log, state.offset) and '?' or corrupt(log)
  setOwner(checkpoint, owner, nowMs + leaseMs, state.offset)
  redis.call('HSET', checkpoint, 'claimedAt', digits(nowMs))
  local suspects, deaths, since, details = 0, 0, handlingOf(state)
  if state.owner and state.owner ~= owner then
    suspects = headOf(log)
    -- Nobody knows which event of a batch it was.
    if since and cjson.decode(details).count > 1 then deaths = 1
    elseif since then deaths = noteFailure(checkpoint, state, digits(state.offset + 1), since, details) end
  end
  return { 'CLAIMED', state.offset, mark, nowMs, state.lostOffset or 0, state.sink or '', suspects, deaths }
end

return eachCall({ 'hash', 'stream' }, claim)
