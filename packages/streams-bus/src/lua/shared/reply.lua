-- The entries that a script gives to a consumer, within the bytes that the consumer has room for.
local taken, takenBytes, nextBytes = {}, 0, 0

-- Gives whether there is room for an entry. If not, `nextBytes` tells the consumer its size.
local function reserve(fields, maxBytes)
  local bytes = bytesOf(fields)
  if takenBytes + bytes > maxBytes then
    nextBytes = math.max(nextBytes, bytes)
    return false
  end
  takenBytes = takenBytes + bytes
  return true
end
