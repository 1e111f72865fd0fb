-- Pauses or resumes a group. Its consumers hear of that from sync-group.lua. Safe to send twice.
local isPause = ARGV[3] == '1'
if not hasGroup() then return 'NOT_FOUND' end

writeEvenIfFull()
confirmEarlierWrites()
setOrRemove(state, 'paused', isPause and 1)
return 'OK'
