-- Takes back one server's vote. Returns 'released' or 'notHeld'. Safe to send twice.
return eachCall({ 'hash' }, function(lock, owner, keepMs)
  return free(lock, owner, keepMs) and 'released' or 'notHeld'
end)
