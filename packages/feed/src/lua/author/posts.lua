-- Returns { 'ok', a slice of the posts, the server's time in microseconds }. Only reads.
return eachCall({ 'zset' }, withinReplyLimit(function(...)
  return { 'ok', slice(...), nowUs }
end))
