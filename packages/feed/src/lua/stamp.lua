-- The server's time as a score, and at least a microsecond after `last`. The microseconds keep posts of
-- one millisecond in order. They are never 0, so a fraction tells such a time from one that a user gave.
local function stampAfter(last)
  local us = math.max(nowUs, math.floor(last * 1000 + 0.5) + 1)
  return string.format('%d.%03d', math.floor(us / 1000), math.max(us % 1000, 1))
end

local function isStamp(score)
  return tonumber(score) % 1 ~= 0
end
