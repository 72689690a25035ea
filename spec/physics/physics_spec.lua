-- The examples of docs/physics.md print what that page shows.
local scoped = require "spec.support.scoped"
local shell = require "spec.support.shell"
local temp = require "spec.support.temp"
local utils = require "pl.utils"

local EXAMPLES = "scripts/examples/physics/"

-- The text block under that heading.
local function shown(heading)
  local page = assert(utils.readfile("docs/physics.md"))
  return (assert(page:match("\n## " .. heading .. "\n.-```text\n(.-)```")))
end

describe("the example", function()
  it("keeps ODE in step", function()
    local printed = shell.output { shell.build .. "/physics/host", EXAMPLES .. "ode/crates.lua" }
    assert.equal(shown("A C host with ODE"), printed)
  end)

  it("keeps love.physics in step", function()
    local home = scoped(temp.folder()).root
    local env = { LUA_CPATH = shell.build .. "/luajit/?.so", HOME = home, XDG_RUNTIME_DIR = home }
    local printed = shell.output({ "timeout", "60", "love", EXAMPLES .. "love" }, { env = env })
    assert.equal(shown("A 2D scene on love.physics"), printed)
  end)
end)
