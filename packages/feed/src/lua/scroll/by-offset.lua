-- Returns the members and scores from `max` down, after skipping `offset` of them. Only reads.
local set, max, offset, count = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

local first = redis.call('ZCOUNT', set, '(' .. max, '+inf') + offset
return { 'ok', redis.call('ZRANGE', set, first, first + count - 1, 'REV', 'WITHSCORES') }
