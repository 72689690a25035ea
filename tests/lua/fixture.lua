-- A small world with one of everything, which the sample calls work on.
local dialect = require("spec.support.dialect")
local host = require("host")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

sg.SetWarningHandler(function() end) -- many sample calls get one

local fixture = { ALL_AREAS = require("tests.lua.samples.init") }

-- Those that extend a new fixture. A sample call gets only its own, as thousands are made.
fixture.areas = fixture.ALL_AREAS

local MODEL = [[{
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}],
  "nodes": [
    {"name": "Door", "children": [1], "extras": {"locked": true}},
    {"name": "Eye", "camera": 0}
  ],
  "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
  "buffers": [{"byteLength": 32,
    "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAA="}],
  "bufferViews": [{"buffer": 0, "byteLength": 32}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
    {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}
  ],
  "animations": [{"name": "Open", "samplers": [{"input": 0, "output": 1}],
    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]
}]]

local door = sg.component:Extend("door", { Speed = 2, Keys = {} })
local lock = sg.component:Extend("lock", { Requires = { sg.mesh_component } })

local files = dialect.finalizer(function(paths)
  for _, path in pairs(paths) do
    os.remove(path)
  end
end)
files.model, files.saved, files.output = os.tmpname(), os.tmpname(), os.tmpname()
local model_file = assert(io.open(files.model, "w"))
assert(model_file:write(MODEL) and model_file:close())

local function populate(world)
  local names = { sg = sg, world = world, door = door, lock = lock, files = files }
  names.top = world:Spawn { Name = "Top", Scale = { 1, 2, 3 }, Affine = true }
  names.component, names.mover = door {}, sg.keyframed_movement_component {}
  names.e = world:Spawn {
    Name = "E",
    Parent = names.top,
    Translation = { 1, 2, 3 },
    Tags = { "tag" },
    Components = { names.component, names.mover },
    Children = { { Name = "Child" }, { Name = "Child" } },
  }
  names.child = names.e:FindChild("Child")
  names.e.Data = { Friend = names.child, List = { 1, 2 } }
  names.mover:SetKeyframes({ { Transform = { Scale = 2 }, Duration = 1 } }, "loop")
  names.camera = world:Spawn { Name = "Camera", Components = { sg.camera_component {} } }
  names.mesh = sg.mesh_component { Bounds = { Min = { -9, -9, -9 }, Max = { 9, 9, 9 } } }
  names.other = world:Spawn { Name = "Other", Scale = 2, Components = { names.mesh } }
  names.origin = sg.entity_origin { Entity = names.child, Rotation = false }
  names.follower = world:Spawn { Name = "Follower" }
  names.follower:SetOrigin(names.origin)
  names.loose = world:entity { Name = "Loose", Components = { door {} } }
  names.group = world:Group({ names.other, names.e, names.follower })
  return names
end

do
  local world = sg.world()
  populate(world)
  assert(world:Save(files.saved, { Overwrite = true }))
  world:Close()
end

-- The names that a sample call may use.
function fixture.new(max_entities)
  local world = sg.world { Interpolate = true, MaxEntities = max_entities }
  local names = populate(world)
  names.model = assert(world:Load(files.model))
  names.clip = names.model.Clips[1]
  names.columns, names.column = world.Columns, world.Columns.OffsetX
  names.v, names.r = sg.vector3(1, 2, 3), sg.rotation(1, 2, 3, 4)
  names.t = sg.transform { Translation = names.v, Rotation = names.r, Scale = 2 }
  names.m = names.t:ToMatrix()
  names.tostring = tostring
  for _, area in ipairs(fixture.areas) do
    area.extend(names)
  end
  world:UpdateLocalToWorld()
  return names
end

-- Also checks the core's invariants.
function fixture.snapshot(names)
  host.validate(names.world)
  local loose = names.loose:IsValid() and { names.loose } or {}
  return scenes.snapshot(names.world, table.unpack(loose)) .. "\n" .. scenes.names(names.group)
end

function fixture.check_unchanged(names, before, context)
  local after = fixture.snapshot(names)
  if after ~= before then
    local at = 1
    while before:byte(at) == after:byte(at) do
      at = at + 1
    end
    local from, to = before:sub(at, at + 80), after:sub(at, at + 80)
    error(("%s: the world changed from %q to %q"):format(context, from, to), 0)
  end
end

local function is_open(world)
  return (pcall(world.Stats, world))
end

-- Whatever has happened to the world, it must be closed or go on working. This closes it.
function fixture.check_usable(names)
  local world = names.world
  host.validate(world)
  if is_open(world) then
    local root = world:GetSimulationEntity()
    local found = 0
    for entity in root:Descendants() do
      found = found + 1
      assert(world:Find(entity.EntityPath) == entity)
    end
    local stats = world:Stats()
    assert(found == stats.Entities - stats.Detached)
    for _, top in ipairs(root.ChildEntities) do
      top:Destroy()
    end
    world:Spawn { Components = { door {} } }
    host.validate(world)
  end
  world:Close()
end

return fixture
