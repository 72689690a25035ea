local sg = require("scenegraph")
local shell = require("spec.support.shell")

local MISTAKE = 'sg.component:Extend("door", { OnPrePhysic = print })'
local MESSAGE = "door.OnPrePhysic is no hook (did you mean 'OnPrePhysics'?)"

local function stderr_of(script)
  local result = shell.run { shell.lua, "-e", 'sg = require("scenegraph") ' .. script }
  assert(result.status == 0, result.stderr)
  return result.stderr
end

describe("a warning", function()
  after_each(function()
    sg.SetWarningHandler(function() end)
  end)

  it("goes to the handler, each time", function()
    local heard = {}
    sg.SetWarningHandler(function(message)
      heard[#heard + 1] = message
    end)
    sg.component:Extend("door", { OnPrePhysic = print })
    sg.component:Extend("door", { OnPrePhysic = print })
    assert.same({ MESSAGE, MESSAGE }, heard)
  end)

  it("goes to standard error without one", function()
    local printed = "scenegraph: warning: " .. MESSAGE .. "\n"
    assert.equal(printed, stderr_of(MISTAKE))
    assert.equal("", stderr_of("sg.SetWarningHandler(print) " .. MISTAKE))
    assert.equal(
      printed,
      stderr_of("sg.SetWarningHandler(print) sg.SetWarningHandler() " .. MISTAKE)
    )
    assert.equal(
      printed,
      stderr_of(("sg.SetWarningHandler(function() %s end) %s"):format(MISTAKE, MISTAKE))
    )
  end)

  it("is not lost if the handler raises", function()
    local text = stderr_of('sg.SetWarningHandler(function() error("bang") end) ' .. MISTAKE)
    assert.contains({ MESSAGE, "the warning handler failed", "bang" }, text)
  end)
end)
