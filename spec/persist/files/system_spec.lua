-- What a file must not take from the system: the host's locale, or the saver's identity.
local locales = require("spec.support.locales")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local folder
before_each(function()
  folder = temp.folder()
end)
after_each(function()
  folder:remove()
end)

local ROUND_TRIP = [[
local sg = require("scenegraph")
local point, path = ...
if point ~= "." then
  assert(os.setlocale("", "numeric"), "there is no such locale")
end
local chosen, world = os.setlocale(nil, "numeric"), sg.world()
local probe = sg.component:Extend("probe")
local e = world:Spawn { Name = "E", Translation = { 0.5, 1.25, 2e-7 } }
e:AddComponents { probe { Mass = 1234.5 } }
e.Data = { 0.1, [2.5] = "key", Mixed = { 1.5, "two", true }, Place = sg.vector3(0.25, 1e300, -3.5) }
assert(world:Save(path))

local other = sg.world()
assert(other:Load(path, { Classes = { probe } }))
local copy = other:Find("E")
assert(copy.LocalPosition == e.LocalPosition and copy.Data.Place == e.Data.Place)
assert(copy.Data[1] == 0.1 and copy.Data[2.5] == "key" and copy.Data.Mixed[1] == 1.5)
assert(copy:GetComponent(probe).Mass == 1234.5)
assert(os.setlocale(nil, "numeric") == chosen, "the host's locale was changed")
print((select(2, other:Load("bad.gltf"))))
]]

describe("Save and Load", function()
  for name, point in pairs(locales.POINTS) do
    it("read, write and word numbers under " .. name .. " as under any locale", function()
      local options = { cwd = folder.root, env = locales.environment(folder, name) }
      local script = folder:write("trip.lua", ROUND_TRIP)
      folder:write("bad.gltf", '{"asset":{"version":1.5}}')
      local in_use = shell.output({ "locale", "decimal_point" }, options)
      assert.equal(point .. "\n", in_use)

      local plain = shell.output({ shell.lua, script, ".", "plain.gltf" }, options)
      assert.contains("is 1.5,", plain)
      assert.equal(plain, shell.output({ shell.lua, script, point, "local.gltf" }, options))
      assert.contains("[0.5,1.25,", folder:read("local.gltf"))
      assert.equal(folder:read("plain.gltf"), folder:read("local.gltf"))
    end)
  end
end)

describe("Save by root, over another user's file", function()
  local as_root = shell.output("id -u") == "0\n" and it or pending

  as_root("keeps its owner, group and mode", function()
    local path = folder:write("level.gltf", "")
    shell.output({ "chown", "4321:8765", path })
    shell.output({ "chmod", "640", path })
    assert(sg.world():Save(path))
    assert.contains("asset", folder:read("level.gltf"))
    assert.equal("4321:8765 640\n", shell.output({ "stat", "-c", "%u:%g %a", path }))
  end)
end)
