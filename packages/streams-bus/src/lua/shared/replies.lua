-- A request's reply is a string key: the message id, a status and a text, with spaces between. While the
-- status is `waiting`, the text lists who waits, each as a bus and a number.
local MAX_NOTICE_BYTES = 4096
local notices = {}

-- Gives the message id, the status, and where the text starts.
local function partsOf(reply)
  return string.match(reply, '^(%S+) (%S+) ()')
end

-- The first result is final. A dead letter is not, since a replay may yet succeed.
local function storeReply(key, reply)
  local stored = redis.pcall('GET', key)
  if type(stored) ~= 'string' then return end
  local id, status, textAt = partsOf(stored)
  if id ~= partsOf(reply) or (status ~= 'waiting' and status ~= 'dead') then return end
  redis.call('SET', key, reply, 'KEEPTTL')
  if status ~= 'waiting' then return end
  for bus, number in string.gmatch(string.sub(stored, textAt), '(%x+)/(%d+)') do
    notices[bus] = notices[bus] or {}
    table.insert(notices[bus], { number, #reply <= MAX_NOTICE_BYTES and reply or nil })
  end
end

-- Callers also poll, so a user who may not publish only makes them slower.
local function announceReplies()
  for bus, list in pairs(notices) do
    redis.pcall('PUBLISH', string.match(stream, '^(.*){') .. 'replies:' .. bus, cjson.encode(list))
  end
end
