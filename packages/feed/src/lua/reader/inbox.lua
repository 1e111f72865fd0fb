-- Returns a slice of the inbox, and the authors to merge into it. Only reads.
return eachCall({ 'zset', 'set' }, withinReplyLimit(function(inbox, merged, ...)
  return { 'ok', slice(inbox, ...), redis.call('SMEMBERS', merged) }
end))
