-- Reads a run's header, and with it: for 'history' all the rest, for 'outcome' how it finished or why it
-- is stuck, and for 'error' the same unless that is a result. 'confirmed' is 'outcome' with a write, so
-- that a WAIT covers a finish which its worker may still be waiting on.
-- Returns 'missing', or { 'found' or 'confirmed', header, elements... }.
return eachCall({ 'list' }, withinReplyLimit(function(run, part)
  local header, text = headerOf(run)
  if not header then return 'missing' end
  local reply = { 'found', text }
  if part == 'history' then
    for i, element in ipairs(redis.call('LRANGE', run, 1, -1)) do reply[i + 2] = element end
  elseif header.outcome and (part ~= 'error' or header.state ~= 'done') then
    reply[3] = redis.call('LINDEX', run, header.outcome)
  end
  if part == 'confirmed' and header.expiresAt then
    reply[1] = 'confirmed'
    redis.call('PEXPIREAT', run, string.format('%d', header.expiresAt))
  end
  return reply
end))
