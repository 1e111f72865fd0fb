-- Makes `owner` the owner of a run that nobody holds.
-- Returns 'refused' or { 'taken', as `withHistory` }. Safe to send twice.
return eachRun(function(header, owner, leaseMs)
  if not header or header.expiresAt or not isDueKeyOf(header) then
    redis.call('ZREM', due, id)
    return 'refused'
  end
  -- More than a lease is left only after the clock has stepped back.
  if header.leaseMs and header.leaseUntil > nowMs + header.leaseMs then
    lease(header, header.leaseMs)
    save(header)
  end
  if header.state == 'stuck' or (header.leaseUntil > nowMs and header.owner ~= owner) then
    redis.call('ZADD', due, header.state == 'stuck' and '+inf' or digits(header.leaseUntil), id)
    return 'refused'
  end
  header.owner, header.writes = owner, 0
  lease(header, leaseMs)
  setActive(header)
  save(header)
  return withHistory('taken', 0)
end)
