-- Returns one dead letter, or false. It is NOT_FOUND if the group is.
if not hasGroup(group) then return 'NOT_FOUND' end
local id = redis.call('HGET', deadIndex, ARGV[3])
local letter = id and redis.call('XRANGE', dead, id, id)[1]
return { 'OK', letter and rowOf(letter) or false }
