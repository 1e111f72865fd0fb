-- A record is a hash:
--   fingerprint  of the request that came first
--   owner        the call that does the work, or did it
--   leaseMs      its lease, with which the key expires until there is a result
--   result       opaque to Lua. From then on the key expires with the result's TTL

-- The owner, or false if the key is free, and whether there is a result.
local function ownerOf(record)
  local owner = redis.call('HGET', record, 'owner')
  if not owner and redis.call('EXISTS', record) == 1 then corrupt(record) end
  return owner, owner and redis.call('HEXISTS', record, 'result') == 1
end
