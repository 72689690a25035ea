-- Loading and saving a scene with every feature of the format, under allocators that fail.
local dialect = require("spec.support.dialect")
local game = require("spec.persist.files.game")
local host = require("host")
local sg = require("scenegraph")

sg.SetWarningHandler(function() end) -- most of these loads get one

local tests = {}

local SAVED = "spec/persist/migrate/version1.gltf"

local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function temporary_file()
  local file = dialect.finalizer(function(self)
    os.remove(self.path)
  end)
  file.path = os.tmpname()
  return file
end

local function loaded_world()
  local world = sg.world()
  assert(world:Load(SAVED))
  return world
end

-- Makes a call with ever more allocations granted, until it succeeds. `prepare` gives what checks a
-- failure, then the call and its arguments.
local function starve(prepare)
  local grants = 0
  repeat
    collectgarbage()
    local check_failure, call, owner, path, options = prepare()
    local _, finished, result, message =
      host.starve(grants, math.maxinteger, call, owner, path, options)
    local done = finished and result
    if not done then
      assert((finished and message or result):find("memory"), message or result)
      check_failure("after " .. grants .. " allocations: ")
    end
    grants = grants + host.length(3, 1)
  until done
  assert(grants > 100)
end

function tests.a_failed_load_leaves_nothing()
  -- Another tool has moved a baked node, which takes memory of its own.
  local edited = temporary_file()
  local text, moves = read(SAVED):gsub('("name":"Eye".-"translation":%[)10', "%120")
  local file = assert(io.open(edited.path, "wb"))
  assert(moves == 1 and file:write(text) and file:close())
  starve(function()
    local world = sg.world()
    local root = world:GetSimulationEntity()
    local function check(when)
      host.validate(world)
      assert(world:Stats().Entities == 0, when .. "entities are left")
      assert(root.Name == "" and not next(root.Data), when .. "the simulation entity changed")
      assert(not root:GetTags()[1], when .. "a tag is left")
      assert(
        not root.Affine and not root:GetComponents()[1],
        when .. "Affine or a component is left"
      )
      assert(world:Load(SAVED))
      assert(#root:FindDescendantComponents(sg.mesh_component) == 1, when .. "a mesh is left")
    end
    return check, world.Load, world, edited.path
  end)
end

-- Draco, a repair, a clip that shows a light, and a second load that shares the first.
function tests.an_unusual_file_loads_whole_or_not_at_all()
  local function use(world)
    local model, message
    for _ = 1, 2 do
      model, message = world:Load("tests/gltf/unusual.gltf")
      if not model then
        return nil, message
      end
    end
    model:Sample(1, 0)
    assert(model.Nodes[2]:GetComponent(sg.light_component).Intensity == 1, "the light is out")
    local geometry, cause = model.Nodes[1]:GetComponent(sg.mesh_component):GetGeometry()
    assert(geometry and geometry[1].Normals or cause:find("no Draco"), cause)
    return assert(model.Problems[1]:find("listed twice") or model.Problems[2], "a repair is lost")
  end
  starve(function()
    local world = sg.world()
    local function check()
      host.validate(world)
      assert(use(world))
    end
    return check, use, world
  end)
end

function tests.a_failed_save_leaves_the_old_file()
  local world, output = loaded_world(), temporary_file()
  assert(world:Save(output.path))
  local expected = read(output.path)
  assert(sg.world():Save(output.path))
  local old = read(output.path)
  local function check(when)
    assert(read(output.path) == old, when .. "the old file changed")
  end
  starve(function()
    return check, world.Save, world, output.path
  end)
  assert(read(output.path) == expected, "the file is not whole")
end

local function game_in_progress()
  local world = game.new("docs/door.gltf")
  for _ = 1, 3 do
    world:Tick(0.4)
  end
  world:GetSimulationEntity().Data.log = {}
  return world
end

local function played_on(world)
  world:Tick(0.4)
  return game.describe(world)
end

-- One world takes all the failures, and then the game.
function tests.a_failed_resume_leaves_a_new_world()
  local original, output, world = game_in_progress(), temporary_file(), sg.world()
  local root, watcher = world:GetSimulationEntity(), world:Watch()
  assert(original:Save(output.path, { Resume = true }))
  local function check(when)
    host.validate(world)
    assert(world:Stats().Entities == 0 and world.Time == 0, when .. "the world is not new")
    assert(not next(root.Data) and not select(2, watcher:Poll())[1], when .. "something is left")
  end
  starve(function()
    return check,
      world.Load,
      world,
      output.path,
      { Resume = true, Root = ".", Classes = game.classes }
  end)
  assert(played_on(world) == played_on(original), "the game went another way")
end

function tests.a_failed_suspension_changes_nothing()
  local world, output = game_in_progress(), temporary_file()
  local function check(when)
    assert(read(output.path) == "", when .. "a file was written")
  end
  starve(function()
    return check, world.Save, world, output.path, { Resume = true }
  end)
  assert(played_on(world) == played_on(game_in_progress()), "the game went another way")
end

function tests.a_finalizer_may_meet_a_collected_model()
  local world, message = sg.world(), nil
  local function finalize(holder)
    message = select(2, pcall(holder.model.Instantiate, holder.model))
  end
  do
    local holder = dialect.finalizer(finalize)
    holder.model = assert(world:Load(SAVED))
    for _, top in ipairs(holder.model.Entities) do
      top:Destroy()
    end
  end
  world:Tick() -- which lets go of models that are gone
  collectgarbage()
  assert(message:find("collected"), message)
  assert(world:Stats().Entities == 0)
end

return tests
