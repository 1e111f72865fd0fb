-- Makes a pending entry a dead letter, and tells its owner. For a request, KEYS ends with its reply.
-- Safe to send twice: the second call finds the letter.
local id, name, reason, reply = unpack(ARGV, 3, 6)
problem = findGroupProblem('NOT_FOUND')
if problem then return problem end
writeEvenIfFull()

local owner, attempts = pendingOf(id)
local fields = owner and fieldsOf(id)
if not fields then
  if redis.call('HEXISTS', deadIndex, name) == 0 then return 'NOT_FOUND' end
  confirmEarlierWrites()
  return 'OK'
end

if owner == WAITING then withdraw(id, valuesOf(fields)) else notify(owner) end
-- A cancelled message whose handler hangs blocks its key too, but must not be replayed.
if (noteOf(id) or {}).isCancelled then finish(id) else deadLetter(id, fields, attempts, reason, '') end
saveAndWake()
if reply ~= '' then storeReply(KEYS[GROUP_KEYS + 1], reply) end
announceReplies()
return 'OK'
