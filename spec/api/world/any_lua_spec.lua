-- What must hold on every Lua, and is at risk under LuaJIT.
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shell = require("spec.support.shell")

local function run(script)
  return shell.output { shell.lua, "-e", script }
end

describe("on any Lua,", function()
  it("loading the module leaves the standard libraries as the script had them", function()
    local script = [[
      local function mine() end
      local function state()
        return table.concat({
          tostring(string.format == mine and package.loaded.string == string), tostring(math.floor),
          tostring(getmetatable("").__index == string), tostring(package.preload["table.new"]),
          tostring(package.loaded._G), tostring(coroutine.wrap), tostring(pairs) }, " ")
      end
      string.format, math.floor = mine, nil
      local before = state()
      local world = require("scenegraph").world()
      world:Spawn{ Name = "A" }:Clone()
      print(state() == before, world:Stats().Entities)]]
    assert.equal("true\t2\n", run(script))
  end)

  it("a function's environment leads nowhere, and replacing it does no harm", function()
    local script = [[
      local sg, reached = require "scenegraph", 0
      local world = sg.world()
      for _, member in ipairs{ sg.component.Extend, sg.GetClassName, world.Save, world.Load } do
        local environment = getfenv and getfenv(member)
        if environment and environment ~= _G then
          reached = reached + (next(environment) and 1 or 0)
          setfenv(member, setmetatable({}, { __index = error }))
        end
      end
      local class = sg.component:Extend("c")
      print(reached, sg.GetClassName(class), #world:Load("docs/door.gltf").Nodes)]]
    assert.equal("0\tc\t3\n", run(script))
  end)

  it("nothing else passes for one of the library's objects", function()
    local entity = scoped(sg.world()):Spawn {}
    local impostors = { io.stdout, coroutine.create(print), 24, ("x"):rep(24) }
    if newproxy then
      assert.has_error(function()
        newproxy(entity)
      end)
      table.move(
        { newproxy(true), require("ffi").new("char[24]") },
        1,
        2,
        #impostors + 1,
        impostors
      )
    end
    for _, impostor in ipairs(impostors) do
      assert.raises("must be an entity", entity.GetLocalPosition, impostor)
      assert.raises("must be", entity.SetLocalTransform, entity, impostor)
    end
  end)

  it("an id is exact as a double, and a fraction is no id", function()
    local world = scoped(sg.world())
    for _ = 1, 5000 do
      world:Spawn({}):Destroy()
    end
    local entity = world:Spawn {}
    local id = entity.Id + 0.0
    assert.is_true(id > 2 ^ 32 and id <= 2 ^ 53)
    assert.equal(entity, world:GetEntity(id))
    assert.raises("id must be", world.GetEntity, world, id + 0.5)
    entity:Destroy()
    assert.contains(("#%d"):format(id), tostring(entity))
  end)

  it("an error in a collected world's hook reaches no other code", function()
    local script = [[
      local sg = require "scenegraph"
      local class = sg.component:Extend("c")
      function class:OnEndSimulation() print("ended") error("!") end
      sg.world():Spawn{ Components = { class{} } }
      print((pcall(collectgarbage)))]]
    assert.equal("ended\ntrue\n", run(script))
  end)
end)
