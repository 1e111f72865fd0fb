-- Tells those who wait how far the subscription has got, and asks its owner to commit as soon as it has
-- handled the offset `wanted`. `cursors` is a run of `<offset> <mark>,` to look for in the log. The
-- anchor is the head that the last call gave: while the log has it, it has every cursor found before.
-- Returns 'ANCHOR_LOST', or { 'OK', the checkpoint or -1 if that does not count, why it is no further,
-- the indexes of the cursors that the log lacks, the head's offset, its mark }. Only reads.
local function delayOf(checkpoint, state)
  if not state.exists then return 'absent', true end
  if isResetting(checkpoint) then return 'resetting', true end
  if redis.call('HEXISTS', checkpoint, UNCLEARED) == 1 then return 'uncleared', true end
  if state.lostOffset then return 'rewound', true end
  if state.leasedMs <= 0 then return state.isPaused and 'paused' or 'unowned' end
  return state.failedOffset == state.offset + 1 and 'failing' or 'behind'
end

local function progress(checkpoint, log, anchor, anchorMark, cursors, wanted, channel, partition)
  if markAt(log, anchor) ~= anchorMark then return 'ANCHOR_LOST' end
  local lost, index = {}, 0
  for offset, mark in string.gmatch(cursors, '(%d+) (%x*),') do
    if markAt(log, offset) ~= mark then lost[#lost + 1] = index end
    index = index + 1
  end
  local state = stateOf(checkpoint)
  local why, isVoid = delayOf(checkpoint, state)
  if state.leasedMs > 0 and state.offset < tonumber(wanted) then
    redis.pcall('PUBLISH', channel, partition .. ' ' .. wanted)
  end
  return { 'OK', isVoid and -1 or state.offset, why, lost, headOf(log) }
end

return eachCall({ 'hash', 'stream' }, progress)
