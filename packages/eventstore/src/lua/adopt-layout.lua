-- Stores the layout, unless the store has one. Returns { 'OK', the stored one }. Safe to send twice.
local stored = redis.call('GET', KEYS[1])
if not stored then redis.call('SET', KEYS[1], ARGV[1]) end
return { 'OK', stored or ARGV[1] }
