-- The time that a lease has left. Its holder's name has its length, as `:<length>ms:`, so that a clock
-- which steps back cannot make it longer. A stored name need not have one. The second result says
-- that the stored end is too late, and is to be written anew.
local function leftOf(holder, endsAt)
  local leftMs = (tonumber(endsAt) or 0) - nowMs
  local leaseMs = tonumber(string.match(holder or '', ':(%d+)ms:') or '') or leftMs
  return math.min(leftMs, leaseMs), leftMs > leaseMs
end
