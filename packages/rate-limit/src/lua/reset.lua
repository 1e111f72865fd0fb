-- Forgets an id's counts. Returns 'reset'. Not safe to send twice: it would forget later calls too.
local key = KEYS[1]
if not read(key) then return { 'CORRUPT_DATA', key } end
redis.call('DEL', key)
return 'reset'
