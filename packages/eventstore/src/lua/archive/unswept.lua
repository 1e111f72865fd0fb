-- Returns { 'OK', the layout, some aggregates whose archived events may still have request ids here,
-- each followed by its count of archived events }. Only reads.
return { 'OK', redis.call('GET', KEYS[1]), redis.call('ZRANGE', KEYS[2], 0, ARGV[1] - 1, 'WITHSCORES') }
