-- The scenes of the files in format 3, for write_fixtures.lua. Each has one of everything that the
-- format stores in its own way.
local cases = require("spec.persist.migrate.cases")
local classes = require("spec.persist.migrate.classes")
local sg = require("scenegraph")

local MODELS = cases.FOLDER .. "models/"
local TURN = sg.rotation(0, 0.6, 0, 0.8)

local function spawn(world, name, position, ...)
  return world:Spawn { Name = name, Translation = position, Components = { ... } }
end

local function add_values(world, ship)
  local health, cell, shared = classes.health { Points = 3 }, sg.vector3(1, 2, 3), { "rope" }
  local iron = { classes.iron_weapon { Damage = 4 }, classes.iron_armour { Defence = 5 } }
  local chest = spawn(world, "Chest", nil, health, iron[1], iron[2])
  chest.Data = {
    plain = { true, 1, 0.1, 2 ^ 53, -math.huge, "é", "\xfe\0", {} },
    keys = { ["$money"] = 1, [2.5] = 2, [ship] = 3, [cell] = 4 },
    values = { cell, TURN, sg.transform { Scale = 2 }, ship.PostTransformMatrix },
    parts = { ship, health, ship:GetComponent(sg.transform_component), classes.iron_armour },
    origin = sg.entity_origin { Entity = ship, Scale = false },
    object = setmetatable({ Gold = 10 }, classes.Bag),
    weak = setmetatable({ [ship] = 1 }, { __mode = "k" }),
    registered = { classes.RULES, classes.square },
    shared = shared,
  }
  chest.Data.itself, ship.Data.shared = chest.Data, shared
end

-- Fields at their defaults are left out of a file, so some of these have none.
local function add_components(world, ship)
  spawn(world, "Eye", nil, sg.camera_component { YFov = 0.5 }, sg.spot_light_component {})
  spawn(world, "Torch", nil, classes.torch { Fuel = 5 }, sg.particle_system_component {})
  local bounds = { Min = { -1, -2, -3 }, Max = { 1, 2, 3 } }
  local crate = sg.mesh_component { Mesh = "crate", Bounds = bounds, Visible = false }
  spawn(world, "Crate", { 110, 0, 0 }, crate, sg.collider_component { Continuous = true })
  local filter = { Tag = { "player", "pet" }, Component = classes.health, Without = "ghost" }
  filter.Ignore = ship
  spawn(world, "Gate", nil, sg.collider_component { Shape = "sphere", Trigger = filter })
  local idler = spawn(world, "Idler", nil, sg.character_component {}, sg.navigation_component {})
  idler.Enabled = false
  local mover = sg.keyframed_movement_component {}
  spawn(world, "Lift", nil, mover, classes.lost { Charges = 3 })
  mover:SetKeyframes({ { Transform = { Translation = { 0, 8, 0 } }, Duration = 0.5 } }, "pingpong")
  mover:Play()
end

local function new_level()
  local world = cases.new_world()
  local root = world:GetSimulationEntity()
  root.Name, root.Data = "Level", { score = 7, log = {} }
  root:AddTag("night")
  local ship = world:Spawn {
    Name = "Ship\xff",
    Translation = { 10, 0.1, 0 },
    Rotation = TURN,
    Scale = { 2, 1, 1 },
    Affine = true,
    Tags = { "vehicle" },
    Children = { { Facing = "-Z", Translation = { 0, 0, 1 } } },
  }
  ship.PostTransformMatrix = sg.matrix { 1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1 }
  local follower = spawn(world, "Follower", { 0, 5, 0 }, classes.probe {})
  follower:SetOrigin(sg.entity_origin { Entity = ship, Rotation = false })
  follower.Interpolate = false
  add_values(world, ship)
  add_components(world, ship)
  world:Tick(0.125)
  root.Data.log = {}
  return world
end

local function load_hero(parent)
  local hero = assert(parent.World:Load(MODELS .. "hero.gltf", { Parent = parent }))
  hero.Clips[2]:AddEvent(0.5, "step")
  assert(hero:AddClips(MODELS .. "moves.gltf"))[1]:AddEvent(0.6, "wave")
  return hero
end

local function new_prefab()
  local world = cases.new_world()
  local top = spawn(world, "Puppet", { 110, 0, 0 })
  top.Data.clip = load_hero(top).Clips[5]
  local arm = assert(world:Load(MODELS .. "arm.gltf", { Parent = top, Colliders = true }))
  arm.Nodes[1]:GetComponent(sg.mesh_component):SetMorphWeights { 0.25 }
  return top
end

-- The walk is a straight line, which every build of Recast finds alike.
local function add_guard(world, kept)
  local floor = sg.collider_component { Size = { 8, 1, 8 }, Center = { 0, -0.5, 0 } }
  spawn(world, "Yard", nil, floor, sg.navigation_component {})
  local guard = classes.guard { Post = sg.vector3(1.5, 0, 0), Bell = kept.bell }
  spawn(world, "Guard", nil, guard, sg.character_component { StepHeight = 0.2 })
  spawn(
    world,
    "Zone",
    { -0.25, 1, 0 },
    sg.collider_component { Trigger = true },
    classes.listener {}
  )
  kept.walking, kept.listening = sg.StartRoutine(guard, "Walk"), sg.StartRoutine(guard, "Listen")
  kept.looking, kept.ended = sg.StartRoutine(guard, "Look"), sg.StartRoutine(guard, "Look")
  kept.ended:Cancel()
end

local function add_clock(world, kept)
  local clock, ear, light =
    classes.clock { Bell = kept.bell }, classes.listener {}, sg.light_component {}
  local tower = spawn(world, "Clock", nil, clock, ear, light)
  kept.every, kept.paused = sg.Every(clock, 0.3, "Beat"), sg.After(clock, 0.9, "Ring")
  kept.paused.Paused = true
  sg.After(ear, 0.5, "OnBell", "an argument")
  kept.subscription = kept.bell:Subscribe(ear, "OnBell")
  kept.tween = tower:Tween({ Y = 2 }, 0.5, { Repeat = 3, PingPong = true, Easing = "ease_in" })
  tower:Tween({ Turn = { Axis = { 0, 1, 0 }, Angle = 9 } }, 2, classes.square)
  kept.fade = sg.TweenFields(light, { Intensity = 5, Color = { 1, 0, 0 } }, 0.8)
end

local function new_game()
  local world = cases.new_world()
  local kept = world:GetSimulationEntity().Data
  kept.bell = sg.event()
  add_guard(world, kept)
  add_clock(world, kept)
  kept.hero = load_hero(spawn(world, "Hero", { 0, 9, 0 }, classes.listener {}))
  kept.hero:Play("Idle")
  local arm = assert(world:Load(MODELS .. "arm.gltf"))
  kept.spare_mesh = arm.Nodes[1]:GetComponent(sg.mesh_component)
  kept.spare_mesh:RemoveFromEntity()
  kept.outside, kept.dead = world:entity { Name = "Outside" }, world:Spawn {}
  kept.group = world:Group { kept.dead, kept.outside }
  kept.dead:Destroy()
  kept.log = {}
  world:Advance(0.13)
  kept.blend = kept.hero:Blend({ Walk = 3, Run = 1 }, { Fade = 0.6, Free = { Run = true } })
  kept.masked = kept.hero:Play("Wave", { Layer = 2, Mask = kept.hero.Nodes[2], Loop = true })
  world:Advance(0.15)
  kept.bell:Signal("a queued signal")
  kept.log = {}
  return world
end

return function(save)
  save(new_level(), "version3_level.gltf")
  save(new_prefab(), "version3_prefab.glb")
  save(new_game(), "version3_game.glb", { Resume = true })
end
