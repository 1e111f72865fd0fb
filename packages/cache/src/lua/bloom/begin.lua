-- Starts a rebuild with an empty filter that collects adds, and that is also the rebuild's lease.
-- Returns 'running' if another rebuild is running. Safe to send twice.
local function begin(live, pending, upload, builder, header, size, leaseMs)
  readHeader(live)
  local running = readHeader(pending)
  if running then return running.builder == builder and 'ok' or 'running' end
  redis.call('SETRANGE', pending, size - 1, '\0')
  redis.call('SETRANGE', pending, 0, header)
  redis.call('PEXPIRE', pending, leaseMs)
  redis.call('DEL', upload)
  return 'ok'
end

return eachCall({ 'string', 'string', 'string' }, begin)
