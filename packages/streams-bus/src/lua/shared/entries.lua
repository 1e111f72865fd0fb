-- From { name, value, name, value }, as entries and XINFO come.
local function byName(list)
  local values = {}
  for i = 1, #list, 2 do values[list[i]] = list[i + 1] end
  return values
end

-- Compares two stream ids.
local function isBefore(a, b)
  local aMs, aSequence = string.match(a, '(%d+)-(%d+)')
  local bMs, bSequence = string.match(b, '(%d+)-(%d+)')
  if aMs ~= bMs then return tonumber(aMs) < tonumber(bMs) end
  return tonumber(aSequence) < tonumber(bSequence)
end

local function bytesOf(fields)
  local bytes = 0
  for i = 1, #fields do bytes = bytes + #fields[i] end
  return bytes
end

local function timeOf(streamId)
  return string.match(streamId, '%d+')
end

-- An entry's fields by name. An empty one counts as absent.
local function valuesOf(fields)
  local values = {}
  for i = 1, #fields, 2 do values[fields[i]] = fields[i + 1] ~= '' and fields[i + 1] or nil end
  return values
end
