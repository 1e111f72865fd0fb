-- A dead letter is four fields of its own, and then the entry that a replay adds. The field `failure`
-- stands among the entry's, if it is there at all, because format 1 has exactly four before them.
local OWN_FIELDS = 4

-- Gives { stream id, letter id, attempts, error, the other fields }.
local function rowOf(letter)
  local id, fields = unpack(letter)
  local own = byName({ unpack(fields, 1, 2 * OWN_FIELDS) })
  return { id, own.letter, own.attempts, own.error, { unpack(fields, 2 * OWN_FIELDS + 1) } }
end

-- The letters after one stream id and up to another: at least one, and no more once they fill a page.
local function pageOfLetters(dead, after, last)
  local MAX_LETTERS, MAX_BYTES = 100, 1048576
  local letters, bytes = {}, 0
  while #letters < MAX_LETTERS and bytes < MAX_BYTES and after ~= last do
    local letter = redis.call('XRANGE', dead, '(' .. after, last, 'COUNT', 1)[1]
    if not letter then break end
    letters[#letters + 1] = letter
    after, bytes = letter[1], bytes + bytesOf(letter[2])
  end
  return letters
end
