-- Removes a dead letter, and for a replay first adds its entry to the stream again.
-- Safe to send twice: the second call finds none.
local name, isReplay = ARGV[3], ARGV[4] == 'replay'
local OWN_FIELDS = 4

local id = redis.call('HGET', deadIndex, name)
if not id then return 'NOT_FOUND' end
local letter = redis.call('XRANGE', dead, id, id)[1]
if letter and isReplay then redis.call('XADD', stream, '*', unpack(letter[2], 2 * OWN_FIELDS + 1)) end
redis.call('XDEL', dead, id)
if redis.call('XLEN', dead) == 0 then
  redis.call('DEL', dead, deadIndex)
else
  redis.call('HDEL', deadIndex, name)
end
return letter and 'OK' or 'NOT_FOUND'
