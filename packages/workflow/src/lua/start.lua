-- Creates a run. With a `leaseMs` the caller has a free worker, and owns the run at once.
-- Returns 'started', 'duplicate' or { 'taken', as `withHistory` }. Safe to send twice.
return eachRun(function(header, version, token, input, leaseMs)
  if header then
    -- A WAIT covers the earlier start only after a write.
    save(header)
    if header.token ~= token then return 'duplicate' end
    return header.owner == token and withHistory('taken', 0) or 'started'
  end
  header = { format = 1, version = tonumber(version), state = 'running', token = token }
  header.startedAt, header.leaseUntil, header.bytes = nowMs, 0, 0
  redis.call('RPUSH', run, '')
  append(header, input)
  list(header)
  if leaseMs == '' then
    makeDue()
  else
    header.owner, header.writes = token, 0
    lease(header, leaseMs)
  end
  save(header)
  return header.owner and withHistory('taken', 0) or 'started'
end)
