-- Reads a fenced value, or writes it, unless a higher token has done either.
-- Returns { 'ok', value or nil } or { 'stale', the highest token }. Safe to send twice.
local function access(fenced, token, action, value)
  local stored = redis.call('HMGET', fenced, 'token', 'value')
  local highest = tonumber(stored[1])
  if not highest and redis.call('EXISTS', fenced) == 1 then corrupt(fenced) end
  if highest and highest > tonumber(token) then return { 'stale', stored[1] } end
  if action == 'set' then
    redis.call('HSET', fenced, 'token', token, 'value', value)
    return { 'ok', false }
  end
  -- A read raises the fence too, or an older holder could still overwrite what was just read.
  redis.call('HSET', fenced, 'token', token)
  return { 'ok', stored[2] }
end

return eachCall({ 'hash' }, withinReplyLimit(access))
