-- Removes a dead letter, and for a replay first adds its entry to the stream again.
-- Safe to send twice: the second call finds none.
local name, isReplay = ARGV[3], ARGV[4] == 'replay'

local id = redis.call('HGET', deadIndex, name)
if not id then
  confirmEarlierWrites()
  return 'NOT_FOUND'
end
local letter = redis.call('XRANGE', dead, id, id)[1]
if letter and isReplay then replay(letter) end
removeLetters({ id }, { name })
if letter then markGone(letter) end
return letter and 'OK' or 'NOT_FOUND'
