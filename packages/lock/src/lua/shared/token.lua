-- Fencing tokens. The clock is their floor, so they keep rising once the counter has expired. The
-- counter keeps them rising within one microsecond, and when the clock steps back.
local COUNTER_MS = 60000
-- One for the caller, and one for each hand-off that it may make: MAX_HAND_OFFS in held-lock.ts.
local TOKENS_PER_GRANT = 33

-- Formatting is slow, and nearly every call of a batch starts from the clock.
local formatted, lastOfRun, expiresAt

-- Returns the first of a run of tokens. On a server at maxmemory this is the write that fails.
local function issueTokens(counter)
  local last = tonumber(redis.call('GET', counter) or 0) or corrupt(counter)
  local first = last < nowUs and nowUs or last + 1
  if first ~= formatted then
    formatted = first
    lastOfRun, expiresAt = digits(first + TOKENS_PER_GRANT - 1), digits(math.floor(first / 1000) + COUNTER_MS)
  end
  redis.call('SET', counter, lastOfRun, 'PXAT', expiresAt)
  return first
end
