-- What Lua 5.4 and 5.5 have and LuaJIT lacks, for the built-in Lua and the command. Each name is
-- Lua's own function where there is one. No global is changed.
-- luacheck: std max
---@diagnostic disable: deprecated, undefined-global

local compat = {}

---Whether integers are a type of their own, apart from floats.
compat.has_integers = math.type ~= nil

compat.unpack = table.unpack or unpack

compat.pack = table.pack or function(...)
  return { n = select("#", ...), ... }
end

---The integer that equals a number, or nil. Anything but a number gives nil too.
---@param value any
---@return integer?
function compat.tointeger(value)
  if type(value) ~= "number" then
    return nil
  elseif compat.has_integers then
    return math.tointeger(value)
  end
  return value % 1 == 0 and value >= -2 ^ 63 and value < 2 ^ 63 and value + 0 or nil
end

---As `math.type`. Without integers, a whole number that a double holds exactly counts as one.
compat.math_type = math.type
  or function(value)
    if type(value) ~= "number" then
      return nil
    end
    local whole = value % 1 == 0 and math.abs(value) <= 2 ^ 53 and 1 / value ~= -math.huge
    return whole and "integer" or "float"
  end

---Calls `body`, then `cleanup` whether or not that raised: what a `<close>` variable is for.
---@param cleanup function
---@param body function
---@param ... any arguments for `body`
---@return any ... its results
function compat.finally(cleanup, body, ...)
  local outcome = compat.pack(pcall(body, ...))
  cleanup()
  if not outcome[1] then
    error(outcome[2], 0)
  end
  return compat.unpack(outcome, 2, outcome.n)
end

local plain_pairs = pairs

---As `pairs` where that honours `__pairs`. For the command: built-in Lua has no `debug`.
---@param value table
---@return function, any, any
function compat.pairs(value)
  return (rawget(debug.getmetatable(value) or {}, "__pairs") or plain_pairs)(value)
end

---@return function[]
function compat.searchers()
  return package.searchers or package.loaders
end

---Turns on Lua's own warnings, which LuaJIT lacks. The library's are shown anyway.
function compat.show_warnings()
  if warn then
    warn("@on")
  end
end

---Turns LuaJIT's compiler off, since compiled code calls no debug hook.
function compat.interpret_only()
  if jit then
    jit.off()
    jit.flush()
  end
end

---The character that starts at a byte, and where the next starts. Nothing if it is not UTF-8.
---@param text string
---@param at integer
---@return integer? code
---@return integer? following
local function decode(text, at)
  local code = text:byte(at)
  if code < 0x80 then
    return code, at + 1
  end
  local more = code >= 0xF0 and 3 or code >= 0xE0 and 2 or 1
  if code < 0xC2 or code > 0xF4 then
    return nil
  end
  code = code % 2 ^ (6 - more)
  for place = at + 1, at + more do
    local byte = text:byte(place) or 0
    if byte < 0x80 or byte > 0xBF then
      return nil
    end
    code = code * 64 + byte - 0x80
  end
  local least = more == 3 and 0x10000 or more == 2 and 0x800 or 0x80
  if code >= least and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF) then
    return code, at + more + 1
  end
end

---`len`, `codes`, and `char` and `codepoint` of one character. Positions must be positive.
compat.utf8 = utf8
  or {
    len = function(text, at, last)
      local count = 0
      at, last = at or 1, last or #text
      while at <= last do
        local code, following = decode(text, at)
        if not code then
          return nil, at
        end
        count, at = count + 1, following
      end
      return count
    end,
    codepoint = function(text, at)
      return (assert(decode(text, at or 1), "invalid UTF-8 code"))
    end,
    codes = function(text)
      local following = 1 ---@type integer?
      return function()
        local at = assert(following)
        if at <= #text then
          local code
          code, following = decode(text, at)
          return at, (assert(code, "invalid UTF-8 code"))
        end
      end
    end,
    char = function(code)
      local tail, room = "", 0x80
      while code >= room do
        tail, code = string.char(0x80 + code % 64) .. tail, math.floor(code / 64)
        room = 2 ^ (6 - #tail)
      end
      return string.char(code + (tail == "" and 0 or 0x100 - 2 * room)) .. tail
    end,
  }

return compat
