-- Pauses or resumes a group, and tells its consumers. Safe to send twice.
problem = findGroupProblem('NOT_FOUND')
if problem then return problem end

writeEvenIfFull()
confirmEarlierWrites()
store('paused', ARGV[3] == '1' and '1')
for _, name in ipairs(liveConsumers()) do notify(name) end
return 'OK'
