-- Returns 'lost' or { 'renewed', the length of the list }. Safe to send twice.
return eachRun(function(header, owner, leaseMs)
  if not header or header.owner ~= owner then return 'lost' end
  -- The commit with which the owner left may have overtaken this.
  if header.leaseUntil > 0 then
    lease(header, leaseMs)
    save(header)
  end
  return { 'renewed', redis.call('LLEN', run) }
end)
