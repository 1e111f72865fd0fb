-- A run is a list. Its first element is the header, and the others are its history, which only grows.
-- The header is a JSON object:
--   format, version, state, startedAt, updatedAt
--   token       of the call that started it
--   owner       the execution that has it, or had it last, and `writes`, how many commits that has made
--   leaseUntil  0 once the owner has left, and until then `leaseMs`, the length of its lease
--   failingSince  while a step or an undo that has failed is being retried
--   bytes       the size of the history, and `posts`, how many signals and orders came from outside
--   stopping    'failed' or 'cancelled', once it is to be undone
--   outcome     the index of the element that says how it finished, or why it is stuck
--   expiresAt   once it has finished

local function headerOf(run)
  local text = redis.call('LINDEX', run, 0)
  if not text then return nil end
  local ok, header = pcall(cjson.decode, text)
  if not ok or type(header) ~= 'table' or header.format ~= 1 then corrupt(run) end
  return header, text
end
