-- Pauses or resumes a group. Its consumers hear of that from sync-group.lua. Safe to send twice.
local isPause = ARGV[3] == '1'
if not hasGroup() then return 'NOT_FOUND' end
local refusal = isPause and findTooOld()
if refusal then return refusal end

writeEvenIfFull()
confirmEarlierWrites()
setOrRemove(state, 'paused', isPause and 1)
return 'OK'
