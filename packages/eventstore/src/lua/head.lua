-- Returns { 'OK', offset, mark } of the log's last entry. Only reads.
return eachCall({ 'stream' }, function(log) return { 'OK', headOf(log) } end)
