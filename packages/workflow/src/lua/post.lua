-- Adds an entry from outside to a run's history, and wakes the run. `kind` is 'signal', 'skip', 'cancel'
-- or 'retry'. The element `mark` goes before it, and shows a repeat that it has been added.
-- Returns 'posted', 'duplicate', 'missing', 'refused', { 'full', what is over its limit, size }, or
-- { 'version', the run's } if `due` is that of another. Safe to send twice.
return eachRun(function(header, kind, mark, entry, maxBytes, maxPosts)
  if not header then return 'missing' end
  if not isDueKeyOf(header) then return { 'version', header.version } end
  local at = redis.call('LPOS', run, mark)
  if at or (kind == 'cancel' and header.stopping == 'cancelled') then
    -- A WAIT covers the earlier call only after a write.
    save(header)
    local isOwn = at and string.sub(redis.call('LINDEX', run, at + 1), -#entry - 1, -2) == entry
    return isOwn and 'posted' or 'duplicate'
  end
  local isTooLate = header.expiresAt or (header.stopping and (kind == 'signal' or kind == 'cancel'))
  if isTooLate or (kind == 'retry' and header.state ~= 'stuck') then
    -- The caller acts on a refusal, as with a refund, so a WAIT must cover the end that it reports.
    save(header)
    return 'refused'
  end
  local isOrder = kind == 'cancel' or kind == 'retry'
  if not isOrder then
    header.posts = (header.posts or 0) + 1
    if header.posts > tonumber(maxPosts) then return { 'full', 'signals', header.posts } end
    if header.bytes + #entry > tonumber(maxBytes) then return { 'full', 'bytes', header.bytes + #entry } end
  end

  redis.call('RPUSH', run, mark)
  append(header, entry)
  if kind == 'cancel' then header.stopping = 'cancelled' end
  if isOrder then
    header.outcome = nil
    setActive(header)
  end
  save(header)
  if header.leaseUntil > nowMs then
    publish(due, id)
  elseif header.state ~= 'stuck' then
    makeDue()
  end
  return 'posted'
end)
