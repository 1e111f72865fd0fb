-- Takes a free key. Returns 'started', 'running', 'mismatch' or { 'done', the result }.
-- Safe to send twice: the owner starts again.
local function begin(record, owner, fingerprint, leaseMs)
  local holder, isDone = ownerOf(record)
  if not holder or (holder == owner and not isDone) then
    redis.call('HSET', record, 'fingerprint', fingerprint, 'owner', owner, 'leaseMs', leaseMs)
    redis.call('PEXPIRE', record, leaseMs)
    return 'started'
  end
  local stored = redis.call('HMGET', record, 'fingerprint', 'leaseMs')
  if stored[1] ~= fingerprint then return 'mismatch' end
  local leftMs = redis.call('PTTL', record)
  if leftMs < 0 then corrupt(record) end
  if isDone then
    -- A WAIT covers the result only after a write, and a server at maxmemory allows this one.
    redis.call('PEXPIRE', record, string.format('%d', leftMs + 1))
    return { 'done', redis.call('HGET', record, 'result') }
  end
  -- More than a lease is left only after the clock has stepped back.
  if leftMs > (tonumber(stored[2]) or corrupt(record)) + 1 then redis.call('PEXPIRE', record, stored[2]) end
  return 'running'
end

return eachCall({ 'hash' }, withinReplyLimit(begin))
