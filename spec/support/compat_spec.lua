-- The stand-ins of scenegraph.compat and packing.lua, against a Lua that has the real functions.
local host = require("spec.support.host")
local packing = require("spec.support.packing")
local random = require("spec.support.random")
local tablex = require("pl.tablex")

-- The module as LuaJIT would load it.
local function load_without_natives()
  local function without(library, names)
    local copy = tablex.copy(library)
    for name in names:gmatch("%S+") do
      copy[name] = nil
    end
    return copy
  end
  local globals = without(_G, "utf8")
  globals.math = without(math, "type")
  globals.table, globals.unpack = without(table, "pack unpack"), table.unpack
  return assert(loadfile("lua/scenegraph/compat.lua", "t", globals))()
end

describe("what stands in for Lua 5.4's library", function()
  local compat, rng

  before_each(function()
    compat, rng = load_without_natives(), random.new(1)
  end)

  it("tells whole numbers from others", function()
    assert.same({ 3, -2 ^ 63 }, { compat.tointeger(3.0), compat.tointeger(-2 ^ 63) })
    for _, value in ipairs { 0.5, 2 ^ 63, math.huge, 0 / 0, "3", {} } do
      assert.is_nil(compat.tointeger(value))
    end
    assert.same({ "integer" }, { compat.math_type(2 ^ 53), compat.math_type("1") })
    for _, number in ipairs { 0.5, 2 ^ 54, -1 / math.huge, math.huge, 0 / 0 } do
      assert.equal("float", compat.math_type(number))
    end
    assert.same({ 1, n = 2 }, compat.pack(1, nil))
  end)

  it("reads and writes UTF-8 as Lua does", function()
    host.needs("library")
    local BYTES = {
      0,
      0x41,
      0x7F,
      0x80,
      0x8F,
      0x90,
      0x9F,
      0xA0,
      0xBF,
      0xC1,
      0xC2,
      0xE0,
      0xED,
      0xF0,
      0xF4,
      0xF5,
    }
    for _ = 1, 5000 do
      local text = ("."):rep(rng:integer(1, 4)):gsub(".", function()
        return string.char(rng:pick(BYTES))
      end)
      assert(tablex.deepcompare({ utf8.len(text) }, { compat.utf8.len(text) }), text)
    end
    for _, code in ipairs { 0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF } do
      local text = compat.utf8.char(code)
      assert.same({ utf8.char(code), code }, { text, compat.utf8.codepoint(text) })
      assert.same({ 1, code }, { compat.utf8.codes(text)() })
    end
  end)

  it("packs and unpacks as Lua does", function()
    host.needs("library")
    local function check(format, ...)
      local bytes = string.pack(format, ...)
      assert(bytes == packing.pack(format, ...), format .. " of " .. ...)
      assert.same({ string.unpack(format, bytes) }, { packing.unpack(format, bytes) })
    end
    local numbers = { 0, -1 / math.huge, 5e-324, 1 + 2 ^ -24, 2 - 2 ^ -25, 1e39, -math.huge }
    for i = 8, 300 do
      numbers[i] = rng:number(-2, 2) * 2 ^ rng:integer(-160, 130)
    end
    for _, number in ipairs(numbers) do
      check(">d", number)
      check("<f", number)
    end
    check("<bBhHi3I4", -1, 255, -300, 65535, -70000, 4000000000)
    check(">c4s2I3", "abc", "de", 66051)
  end)
end)
