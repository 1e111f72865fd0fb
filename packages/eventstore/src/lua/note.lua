-- Notes in a hash that something exists which `erase` must know of. A note that is there stays, unless
-- the new one is '1'. Safe to send twice.
return eachCall({ 'hash' }, function(notes, field, value)
  value = value == '1' and value or redis.call('HGET', notes, field) or value
  -- A removal comes first, even of nothing, so a server at maxmemory allows the rest.
  redis.call('HDEL', notes, '')
  redis.call('HSET', notes, field, value)
  return 'OK'
end)
