-- Only reads.
return eachCall({ 'zset' }, withinReplyLimit(slice))
