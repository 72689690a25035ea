local json = require("dkjson")
local random = require("spec.support.random")
local scenes = require("spec.persist.files.scenes")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local function position(entity)
  return { entity:GetGlobalPosition() }, 13, 15
end

local function whole_matrix(entity)
  return { entity:ComputeWorldTransformMatrix():Unpack() }, 1, 16
end

-- Saves each world in both forms. The validator must find no error, and three.js must agree with
-- what `measure` gives for each entity.
local function check(worlds, measure)
  local folder = scoped(temp.folder())
  local command, saved = { "node", "spec/npm/inspect_gltf.mjs" }, {}
  for place, world in ipairs(worlds) do
    for _, extension in ipairs { ".gltf", ".glb" } do
      command[#command + 1], saved[#saved + 1] = folder:path(place .. extension), world
      assert(world:Save(command[#command]))
    end
  end
  local results = assert(json.decode(shell.output(command)))
  for place, world in ipairs(saved) do
    local result, entities = results[place], scenes.entities(world:GetSimulationEntity())
    assert.same({}, result.errors)
    assert.equal(#entities - 1, #result.matrices)
    for node, matrix in ipairs(result.matrices) do
      local expected, first, last = measure(entities[node + 1])
      local context = ("file %d, node %d"):format(place, node - 1)
      assert.close(expected, table.move(matrix, first, last, 1, {}), 1e-6, context)
    end
  end
end

describe("other tools accept, and place as we do,", function()
  it("random scenes", function()
    local worlds = {}
    for seed = 1, 60 do
      worlds[seed] = scenes.random(random.new(seed), 40)
    end
    check(worlds, position)
  end)

  it("scenes at the edges of what glTF allows", function()
    local world = sg.world()
    local flat = world:Spawn { Scale = 0, Rotation = { 0, 0, 0, 1 + 2e-15 } }
    world:Spawn({ Parent = flat, Translation = { 1, 2, 3 } }):SetOrigin(world:GetSimulationEntity())
    world:Spawn { Components = { sg.spot_light_component { OuterConeAngle = 0 } } }
    local widest = { InnerConeAngle = math.pi / 2, OuterConeAngle = math.pi / 2 }
    world:Spawn { Components = { sg.spot_light_component(widest) } }
    world:Spawn {
      Components = { sg.camera_component { Type = "orthographic", XMag = -1, ZNear = 0 } },
    }
    check({ world, sg.world() }, position)
  end)

  it("sample files saved again, shear and all", function()
    local worlds = {}
    local names = { "Sheared.gltf", "Fox.glb", "NegativeScaleTest.gltf", "Cameras.gltf" }
    for place, name in ipairs(names) do
      worlds[place] = sg.world()
      assert(worlds[place]:Load(shared.path("gltf/" .. name)))
    end
    check(worlds, whole_matrix)
  end)
end)
