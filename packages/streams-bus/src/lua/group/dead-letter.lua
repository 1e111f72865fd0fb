-- Makes a pending entry a dead letter, whoever owns it. For a request, KEYS ends with its reply.
-- Safe to send twice: the second call finds the letter.
local partition, id, name, reason, reply = unpack(ARGV, 3, 7)
if not hasGroup() then return 'NOT_FOUND' end
writeEvenIfFull()

local owner, attempts = pendingOf(id)
local fields = owner and fieldsOf(id)
if not fields then
  if redis.call('HEXISTS', deadIndex, name) == 0 then return 'NOT_FOUND' end
  confirmEarlierWrites()
  return 'OK'
end

deadLetter(partition, id, fields, attempts, reason, '')
saveQueues()
redis.call('ZREM', due, id)
if reply ~= '' then storeReply(KEYS[9], reply) end
announceReplies()
return 'OK'
