-- Returns { 'ok', a slice }. Only reads.
return eachCall({ 'zset' }, withinReplyLimit(function(...)
  return { 'ok', slice(...) }
end))
