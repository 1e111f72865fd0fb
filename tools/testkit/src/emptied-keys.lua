-- With X_REDIS_EMPTIED_KEYS=1 this precedes every Lua file under test. It logs each command on a key
-- that the same call has emptied. Redis refuses such a command while the key's slot is migrating,
-- and keeps the writes before it.
local redis, pcall = (function(real, realPcall)
  if rawget(real, 'isWatched') then return real, realPcall end
  local isKey, existed, emptiedBy = {}, {}, {}
  for _, key in ipairs(KEYS) do isKey[key] = true end

  local function watch(call)
    return function(command, ...)
      local keys = {}
      for _, arg in ipairs({ ... }) do
        if isKey[arg] then keys[#keys + 1] = arg end
      end
      for _, key in ipairs(keys) do
        if existed[key] == nil then existed[key] = real.pcall('EXISTS', key) == 1 end
        if emptiedBy[key] then
          real.log(real.LOG_WARNING, 'Emptied key: ' .. command .. ' after ' .. emptiedBy[key] .. ' ' .. key)
        end
      end
      local reply = call(command, ...)
      for _, key in ipairs(keys) do
        if existed[key] and not emptiedBy[key] and real.pcall('EXISTS', key) == 0 then
          emptiedBy[key] = command
        end
      end
      return reply
    end
  end

  -- Each call of a batch runs under `pcall`. A batch that fails between two calls is sent again.
  local function startCall(handle, ...)
    if handle ~= cjson.decode then existed, emptiedBy = {}, {} end
    return realPcall(handle, ...)
  end

  local watched = { isWatched = true, call = watch(real.call), pcall = watch(real.pcall) }
  return setmetatable(watched, { __index = real }), startCall
end)(redis, pcall)
