-- take.lua for takes that share one rule, are allowed, and find that window alone in their key.
-- counts.lua has the layout. The arguments are the limit, the window, and any cost other than 1.
-- A call's reply is `used * (windowMs + 1) + resetMs`, and a lone call's is not put into a list.
local time = ARGV[1] ~= '' and redis.pcall('TIME')
if time and time[1] then
  local limit, windowMs, cost = ARGV[1] + 0, ARGV[2] + 0, (ARGV[3] or 1) + 0
  local now = time[1] * 1000000 + time[2]
  local ends = now + windowMs * 1000
  -- A server that prints a round number with an exponent refuses it, and take.lua then formats it.
  local expiresAt = (ends + -ends % 1000) / 1000
  for n = 1, #KEYS do
    local key = KEYS[n]
    local counts = redis.pcall('GET', key)
    local used, size, kept, lastCost, resetMs = cost, 1, '', cost, windowMs
    if counts then
      local first, stop = 19, #counts + 1
      if stop < 35 then break end
      local format, length, sum, buckets, oldest, oldestCost = struct.unpack('<BddBdd', counts)
      if format ~= 1 or length ~= windowMs or stop ~= first + buckets * 16 then break end
      local newest, newestCost = oldest, oldestCost
      if buckets > 1 then newest, newestCost = struct.unpack('<dd', counts, stop - 16) end
      -- The clock has stepped back.
      if newest > ends then break end
      if newest > now then
        while oldest <= now do
          sum, first = sum - oldestCost, first + 16
          oldest, oldestCost = struct.unpack('<dd', counts, first)
        end
        if newest >= ends - ends % (windowMs * 1000 / 32) then
          stop, lastCost = stop - 16, cost + newestCost
        end
        used = sum + cost
        if first < stop then
          size, kept = (stop - first) / 16 + 1, string.sub(counts, first, stop - 1)
          resetMs = math.ceil((oldest - now) / 1000)
        end
      end
    end
    local reply = used * (windowMs + 1) + resetMs
    if used > limit or reply > 1e15 then break end
    counts = struct.pack('<BddBc0dd', 1, windowMs, used, size, kept, ends, lastCost)
    if redis.pcall('SET', key, counts, 'PXAT', expiresAt).err then break end
    if not KEYS[2] then return reply end
    answered = answered or { 'ok' }
    answered[n + 1] = reply
    if n == #KEYS then return answered end
  end
end
