-- The assertions that every spec has. As in busted, what is expected comes first.
--   assert.close(expected, actual [, tolerance [, context]])
--   assert.raises(text or {texts}, fn, ...)   returns the message
--   assert.contains(text or {texts}, actual)
require("spec.support.standard")
require("spec.support.running")
local assert = require("luassert")
local say = require("say")

-- Many specs provoke a warning on the way to something else. The module may not be built.
pcall(function()
  require("scenegraph").SetWarningHandler(function() end)
end)

local DEFAULT_TOLERANCE = 1e-9

local function kind_of(value)
  return type(value) == "userdata" and tostring(value):match("^%a+") or nil
end

local function numbers_of(value)
  if type(value) == "userdata" then
    return { value:Unpack() }
  end
  return type(value) == "table" and value or { value }
end

-- Where the quaternion starts among a value's numbers. It equals its negation.
local QUATERNION_AT = { rotation = 1, transform = 4 }

local function align_quaternion(expected, actual, first)
  local dot = 0
  for i = first, first + 3 do
    dot = dot + expected[i] * actual[i]
  end
  local aligned = table.move(actual, 1, #actual, 1, {})
  for i = first, first + 3 do
    aligned[i] = dot < 0 and -actual[i] or actual[i]
  end
  return aligned
end

local function show(value)
  if type(value) ~= "table" then
    return math.type(value) == "float" and ("%.17g"):format(value) or tostring(value)
  end
  local parts = {}
  for i, item in ipairs(value) do
    parts[i] = show(item)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function is_close(expected_value, actual_value, tolerance)
  local expected_kind, actual_kind = kind_of(expected_value), kind_of(actual_value)
  local expected, actual = numbers_of(expected_value), numbers_of(actual_value)
  if #expected == 0 or #expected ~= #actual then
    return false
  elseif expected_kind and actual_kind and expected_kind ~= actual_kind then
    return false
  end
  local quaternion = QUATERNION_AT[expected_kind or actual_kind]
  actual = quaternion and align_quaternion(expected, actual, quaternion) or actual
  for i, number in ipairs(expected) do
    -- NaN is close to nothing.
    local near = type(actual[i]) == "number" and math.abs(number - actual[i]) <= tolerance
    if not near then
      return false
    end
  end
  return true
end

local function explain(state, text)
  state.failure_message = text
end

-- Numbers, lists of numbers and the four value types, in any mix.
local function close(state, arguments)
  local expected, actual, context = arguments[1], arguments[2], arguments[4]
  local tolerance = arguments[3] or DEFAULT_TOLERANCE
  local text = ("%sexpected %s\n     got %s\n(%s %g)"):format(
    context and context .. "\n" or "",
    show(expected),
    show(actual),
    state.mod and "to be within" or "to differ by more than",
    tolerance
  )
  explain(state, text)
  return is_close(expected, actual, tolerance)
end

local function has_texts(state, texts, actual)
  for _, text in ipairs(type(texts) == "table" and texts or { texts }) do
    explain(state, ("expected %s%q in:\n%s"):format(state.mod and "" or "no ", text, actual))
    if type(actual) ~= "string" or not actual:find(text, 1, true) then
      return false
    end
  end
  return true
end

local function contains(state, arguments)
  return has_texts(state, arguments[1], arguments[2])
end

local function raises(state, arguments)
  if arguments[2] == nil then
    error("assert.raises takes the text, then the function", 2)
  end
  local succeeded, message = pcall(table.unpack(arguments, 2, arguments.n))
  if succeeded then
    explain(state, ("expected an error with %s, but none was raised"):format(show(arguments[1])))
    return false
  end
  return has_texts(state, arguments[1], tostring(message)), { message }
end

say:set("assertion.failed", "assertion failed")
for name, check in pairs({ close = close, contains = contains, raises = raises }) do
  assert:register("assertion", name, check, "assertion.failed", "assertion.failed")
end
