-- A saved level through the real tools, and back.
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local function blender(input, output, ...)
  local script = "spec/tools/blender.py"
  return { "blender", "-b", "--python-exit-code", "1", "-P", script, "--", input, output, ... }
end

local TOOLS = {
  Blender = blender,
  gltfpack = function(input, output)
    return { os.getenv("NODE_PATH") .. "/.bin/gltfpack", "-kn", "-ke", "-i", input, "-o", output }
  end,
  ["gltf-transform"] = function(input, output)
    return { "node", "spec/tools/rewrite.mjs", "gltf-transform", input, output }
  end,
  ["three.js"] = function(input, output)
    return { "node", "spec/tools/rewrite.mjs", "three", input, output }
  end,
}

local lock = sg.component:Extend("lock")
local AWKWARD = {
  mixed = { 1, "two", true },
  big = 2 ^ 40,
  off = false,
  tenth = 0.1,
  empty = {},
  bytes = "\0\255é'\"",
  [("long"):rep(20)] = { 1, 2.5 },
}

local function level()
  local world, rules = sg.world(), { lives = 3 }
  world:GetSimulationEntity().Data = { rules = rules }
  local safe = world:Spawn { Name = "Safe no. 1", Translation = { 0, 0, 3 }, Data = AWKWARD }
  local key = world:Spawn { Name = "Key", Parent = safe, Tags = { "pickup" }, Enabled = false }
  safe:AddComponents { lock { Key = key, Rules = rules } }
  world:Spawn({ Translation = { 0, 0.1, 0 }, Tags = { "follower" } }):SetOrigin(key)
  world:Spawn { Name = "Eye", Components = { sg.camera_component { YFov = 0.5 } } }
  world:Find("Eye").Interpolate = false
  world:Spawn { Name = "Map", Components = { sg.camera_component { Type = "orthographic" } } }
  world:Spawn { Name = "Lamp", Components = { sg.spot_light_component { Range = 9 } } }
  return world
end

describe("a level", function()
  local folder

  before_each(function()
    folder = temp.folder()
  end)

  after_each(function()
    folder:remove()
  end)

  local function through(tool, input, ...)
    shell.output(tool(input, folder:path("out.gltf"), ...))
    local world = sg.world()
    assert(world:Load(folder:path("out.gltf"), { Classes = { lock } }))
    return world:GetSimulationEntity()
  end

  local function saved()
    assert(level():Save(folder:path("in.gltf")))
    return folder:path("in.gltf")
  end

  for name, tool in pairs(TOOLS) do
    it("keeps its gameplay through " .. name, function()
      local root = through(tool, saved())
      local safe = root:FindDescendantComponents(lock)[1]
      local follower = root:FindDescendantEntitiesWithTag("follower")[1]
      assert.same({ "Safe no. 1", AWKWARD }, { safe.Entity.Name, safe.Entity.Data })
      assert.same(
        { "Key", false, { "pickup" } },
        { safe.Key.Name, safe.Key.Enabled, safe.Key:GetTags() }
      )
      assert.is_true(safe.Rules == root.Data.rules and safe.Rules.lives == 3)
      assert.equal(safe.Key, follower:GetOrigin().Entity)
      assert.same({ "", 0.1 }, { follower.Name, follower.LocalPosition.Y })
      local cameras = root:FindDescendantComponents(sg.camera_component)
      local eye, map = cameras[1], cameras[2]
      assert.same({ false, true }, { eye.Entity.Interpolate, map.Entity.Interpolate })
      assert.same({ 0.5 }, { eye.YFov, eye.ZFar, eye.AspectRatio })
      assert.same({ 1, 1 }, { map.XMag, map.YMag, map.ZFar })
      assert.equal(9, root:FindDescendantComponents(sg.spot_light_component)[1].Range)
    end)

    it("of version 1 keeps its nodes' records through " .. name, function()
      local root = through(tool, "spec/persist/migrate/version1.gltf")
      local ship = root:FindDescendantEntitiesWithTag("vehicle")[1]
      assert.is_true(ship.Affine)
      assert.same({ "\254\0", 3 }, { ship.Data.bytes, ship.Data.door.Speed })
      assert.equal(
        ship,
        root:FindDescendantComponents(sg.camera_component)[1].Entity:GetOrigin().Entity
      )
    end)
  end

  it("gains an entity for each object that is duplicated in Blender", function()
    local root = through(blender, saved(), "Safe no. 1")
    local locks = root:FindDescendantComponents(lock)
    assert.equal(2, #locks)
    for _, safe in ipairs(locks) do
      assert.equal(safe.Entity, safe.Key:GetParent())
      assert.same(AWKWARD, safe.Entity.Data)
    end
    assert.equal("Key", root:FindDescendantEntitiesWithTag("follower")[1]:GetOrigin().Entity.Name)
  end)
end)
