-- Stores the next piece of the builder's bitmap. Returns 'lost' if the rebuild or an earlier piece
-- was lost, which would leave a hole of zeros. Safe to send twice.
local function uploadPiece(_, pending, upload, builder, offset, piece)
  if not isBuiltBy(pending, builder) or redis.call('STRLEN', upload) < tonumber(offset) then return 'lost' end
  redis.call('SETRANGE', upload, offset, piece)
  redis.call('PEXPIRE', upload, redis.call('PTTL', pending))
  return 'ok'
end

return eachCall({ 'string', 'string', 'string' }, uploadPiece)
