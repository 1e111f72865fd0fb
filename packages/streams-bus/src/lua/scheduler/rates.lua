-- A rate's log has the starts of the last window, in buckets of an expiry and a count, oldest first.
-- A bucket expires with its latest start, so the limit holds in every window, and a log stays short.
-- A holder of a log is a table with `log` and `used`, the sum of its counts.
local BUCKET, BUCKET_BYTES, BUCKETS_IN_WINDOW = '>dI4', 12, 32

local function dropExpired(holder)
  local log, at = holder.log, 1
  while at < #log do
    local expiresAt, count = struct.unpack(BUCKET, log, at)
    if expiresAt > now then break end
    holder.used, at = holder.used - count, at + BUCKET_BYTES
  end
  if at > 1 then holder.log = string.sub(log, at) end
end

-- The times at which the first and the last start leave the log.
local function firstExpiry(holder)
  return (struct.unpack(BUCKET, holder.log))
end

local function lastExpiry(holder)
  return holder.used > 0 and struct.unpack(BUCKET, holder.log, #holder.log - BUCKET_BYTES + 1) or 0
end

local function logStarts(holder, count, rate)
  -- `now` is rounded down. Far below its limit, a log can be rougher and cheaper.
  local log, expiresAt = holder.log, now + rate.windowMs + 1
  local width = rate.windowMs / (holder.used + count < rate.limit / BUCKETS_IN_WINDOW and 2 or BUCKETS_IN_WINDOW)
  holder.used = holder.used + count
  if log ~= '' then
    local lastAt, lastCount = struct.unpack(BUCKET, log, #log - BUCKET_BYTES + 1)
    if math.floor(lastAt / width) >= math.floor(expiresAt / width) then
      log, count, expiresAt = string.sub(log, 1, -BUCKET_BYTES - 1), count + lastCount, math.max(lastAt, expiresAt)
    end
  end
  holder.log = log .. struct.pack(BUCKET, expiresAt, count)
end
