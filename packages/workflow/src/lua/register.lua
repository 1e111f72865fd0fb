-- Lists a version of a workflow, for those who lack its definition. Safe to send twice.
redis.call('HSET', KEYS[1], ARGV[1], '')
return 'registered'
