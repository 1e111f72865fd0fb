-- Puts a partition into format 2, which a process that knows no archive refuses.
-- Returns { 'OK', the time, the head's offset }, or { 'FORMAT_MISMATCH', stored }. Safe to send twice.
return eachCall({ 'string', 'stream' }, function(layoutKey, log, layout)
  local stored = redis.call('GET', layoutKey) or layout
  local plain, archivedTo = parseLayout(stored)
  if plain ~= layout then return { 'FORMAT_MISMATCH', stored } end
  local head = headOf(log)
  -- Archiving frees memory, and a server at maxmemory allows a script that starts with a removal.
  redis.call('XDEL', log, '0-1')
  redis.call('SET', layoutKey, archivedTo and stored or layoutArchivedTo(layout, '0', ''))
  return { 'OK', nowMs, head }
end)
