-- The server's clock, read once: every call in a batch sees the same time.
local time = redis.call('TIME')
local nowUs = time[1] * 1000000 + time[2]
local nowMs = math.floor(nowUs / 1000)

-- Lua would print a long number with an exponent and only 14 digits.
local function digits(number)
  return string.format('%d', number)
end
