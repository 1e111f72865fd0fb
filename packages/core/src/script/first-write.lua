-- The loader puts these in place of `redis.call` and `redis.pcall` in a script that writes. Redis
-- does not say whether a script had written when the ACL stopped it, so they mark a denial that
-- comes before the first write. After that write they are Redis's own functions.
local redis_call, redis_pcall

function redis_pcall(name, ...)
  local reply = redis.pcall(name, ...)
  if type(reply) == 'table' and reply.err then
    if string.find(reply.err, 'ACL failure') or string.find(reply.err, 'The user executing') then
      reply.err = 'NOPERM before any write: ' .. reply.err
    end
  elseif not string.find(' TIME TYPE EXISTS PTTL GET GETBIT GETRANGE STRLEN HGET HMGET HGETALL HEXISTS HKEYS HLEN LINDEX LLEN LPOS LRANGE SCARD SISMEMBER SMEMBERS XINFO XLEN XPENDING XRANGE XREVRANGE ZCARD ZCOUNT ZRANGE ZRANGEBYLEX ZRANGEBYSCORE ZRANK ZSCORE ', ' ' .. name .. ' ', 1, true) then
    redis_call, redis_pcall = redis.call, redis.pcall
  end
  return reply
end

function redis_call(...)
  local reply = redis_pcall(...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if string.find(reply.err, '^NOPERM before') then error(reply.err, 0) end
  -- The command has done nothing, and fails again in the form that this server version gives it.
  return redis.call(...)
end

if answered then redis_call, redis_pcall = redis.call, redis.pcall end
