-- Redis would drop a number's fraction and a table's named fields, and clients differ on the rest.
-- `exact` gives a reply in a form that arrives whole, or raises an error. A list becomes
-- { 'list', ... }, and a number that is not a small integer { 'number', text }.

-- A client turns bytes that are not UTF-8 into U+FFFD, so it is told how many the reply really has.
local replacements = 0

local function refuse(what)
  error('it ran, but its reply has ' .. what .. '. Return that as text, as with cjson.encode', 0)
end

local function exact(value)
  local kind = type(value)
  local isStatus = kind == 'table' and type(value.ok) == 'string' and next(value, (next(value))) == nil
  if isStatus then return exact(value.ok) end
  if kind == 'table' then
    local list = { 'list' }
    for _ in pairs(value) do
      local item = value[#list]
      if item == nil then refuse('a table with named fields or a nil') end
      list[#list + 1] = exact(item)
    end
    return list
  elseif kind == 'number' then
    if value % 1 == 0 and math.abs(value) < 1e15 then return value end
    if value ~= value or math.abs(value) >= 2 ^ 53 then refuse('a number that is not exact') end
    return { 'number', string.format('%.17g', value) }
  elseif kind == 'string' then
    if string.find(value, '\239\191\189', 1, true) then
      replacements = replacements + select(2, string.gsub(value, '\239\191\189', ''))
    end
    return value
  elseif kind ~= 'boolean' and kind ~= 'nil' then
    refuse('a ' .. kind)
  end
  return value and 1 or false
end
