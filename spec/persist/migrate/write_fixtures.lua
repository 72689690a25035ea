-- Wrote the files that cases.lua lists, and their transcripts. Every release must open them as they
-- are, so run it only to add one, with the module of the release that has that format:
--
--   LUA_CPATH='OLD/build/?.so;;' LUA_PATH='./?.lua;lua/?.lua;;' \
--     lua5.4 spec/persist/migrate/write_fixtures.lua 2
--
-- Format 1 is that of commit 258da35, format 2 that of release 1.1.0 (bcabee9), and format 3 that
-- of release 2.0.0. version3_scenes.lua has the scenes of the last.
local cases = require("spec.persist.migrate.cases")
local classes = require("spec.persist.migrate.classes")
local sg = require("scenegraph")
local transcripts = require("spec.persist.migrate.transcripts")

local VERSION = assert(tonumber(arg[1]), "give the format's version")
local MODELS = cases.FOLDER .. "models/"
local TURN = sg.rotation(0, 0.6, 0, 0.8)

local function spawn(parent, name, spec)
  spec = spec or {}
  spec.Name, spec.Parent = name, parent
  return parent.World:Spawn(spec)
end

local function add_hierarchy(top)
  local ship = spawn(top, "Ship", {
    Translation = { 10, 0.1, 0 },
    Rotation = TURN,
    Scale = { 2, 1, 1 },
    Affine = true,
    Tags = { "vehicle", "caf\xe9" },
  })
  local hatch =
    spawn(ship, "Hatch\xff", { Translation = { 1, 1, 0 }, Rotation = { 0, 0, 0.6, 0.8 } })
  hatch.PostTransformMatrix = sg.matrix { 1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1 }
  spawn(hatch, "", { Translation = { 0, 0, 1 } })
  spawn(spawn(top, "Flat", { Scale = { 1, 0, 1 } }), "Under flat", { Translation = { 1, 2, 3 } })
  spawn(top, "Follower", { Translation = { 0, 5, 0 } }):SetOrigin(ship)
  local partial = sg.entity_origin { Entity = hatch, Rotation = false, Scale = false }
  spawn(top, "Partial follower", { Translation = { 0, 0, 5 }, Facing = "-Z" }):SetOrigin(partial)
  local pool = top.World:entity { Name = "Pool", Enabled = false }
  top:AddChild(pool)
  spawn(pool, "Parked", { Components = { classes.probe {} } })
  for _ = 1, 2 do
    spawn(top, "Same name")
  end
  if VERSION > 1 then
    spawn(top, "Cursor").Interpolate = false
  end
  return ship, hatch
end

local function add_values(top, ship, hatch)
  local shared, own, cycle, deep = { "rope" }, { "own" }, {}, { "bottom" }
  cycle.next = { next = cycle }
  for _ = 1, 300 do
    deep = { deep }
  end
  local health = classes.health { Points = 3, Friend = hatch, Shared = shared }
  local chest = spawn(top, "Chest", { Components = { health, classes.knight {} } })
  chest.Data = {
    booleans = { true, false },
    numbers = { 1, 1.0, -7, 0.1, 1e300, 2 ^ 53, math.huge, -math.huge, 0 / 0 },
    strings = { "", 'é\n"', "a\0b", "\xfe\0" },
    empty = {},
    sparse = { [1] = "a", [3] = "c" },
    odd_keys = {
      ["$money"] = 1,
      ["a\0"] = 2,
      ["\xff"] = 3,
      [2.5] = 4,
      [true] = 5,
      [ship] = 6,
      [shared] = 7,
    },
    values = {
      sg.vector3(1, 2, 3),
      TURN,
      sg.transform { Translation = { 1, 2, 3 }, Scale = 2 },
      hatch.PostTransformMatrix,
    },
    entities = { ship, hatch, chest },
    components = { health, ship:GetComponent(sg.transform_component) },
    classes = { classes.health, classes.torch, sg.camera_component },
    origin = sg.entity_origin { Entity = ship, Scale = false },
    shared = shared,
    own = { own, own },
    cycle = cycle,
    deep = deep,
    scenegraph = "a key that is also the format's",
  }
  ship.Data.shared, ship.Data.itself = shared, ship.Data
  hatch.Data = ship.Data
  return chest
end

local function add_components(top)
  local function holder(name, ...)
    return spawn(top, name, { Translation = { 0, 3, 0 }, Components = { ... } })
  end
  holder("Camera", sg.camera_component { YFov = 0.5, AspectRatio = 2, ZNear = 1, ZFar = 50 })
  holder("Plain camera", sg.camera_component {}).Facing = "-Z"
  holder("Map", sg.camera_component { Type = "orthographic", XMag = 4, YMag = 3, ZFar = 9 })
  holder("Light", sg.light_component { Intensity = 2 })
  holder("Sun", sg.directional_light_component { Color = { 4, 1, 0 }, Intensity = 3 })
  holder("Bulb", sg.sphere_light_component { SourceRadius = 0.25, Range = 12 })
  holder("Spot", sg.spot_light_component { InnerConeAngle = 0.1, OuterConeAngle = 0.5 })
  holder("Panel", sg.rect_light_component { Width = 2, Height = 3 })
  holder("Tube", sg.capsule_light_component { SourceRadius = 0.5, SourceLength = 4 })
  holder("Torch", classes.torch { Fuel = 5 })
  holder(
    "Smoke",
    sg.particle_system_component { Effect = "smoke", Rate = 3, Lifetime = 2, Emitting = false }
  )
  holder("Sparks", sg.particle_system_component { Effect = { Kind = "sparks" } })
  local bounds = { Min = { -1, -2, -3 }, Max = { 1, 2, 3 } }
  holder("Named mesh", sg.mesh_component { Mesh = "crate", Bounds = bounds, Visible = false })
  holder("Numbered mesh", sg.mesh_component { Mesh = 7 })
  holder("Bytes", classes.bytes { [1] = "one", ["\xff"] = true })
  local pivot = top.World:entity { Name = "Pivot", Components = { classes.pivot { Fuel = 2 } } }
  top:AddChild(pivot)
  pivot:SetLocalPosition(1, 2, 3)
  if VERSION > 1 then
    local iron = { classes.iron_weapon { Damage = 4 }, classes.iron_armour { Defence = 5 } }
    holder("Namesakes", iron[1], iron[2]).Data.iron = { classes.iron_armour, iron[2], iron[1] }
  end
end

local function add_stand_ins(top)
  spawn(top, "Amulet", { Components = { classes.lost { Charges = 3, Bearer = top } } })
  spawn(
    top,
    "Beacon",
    { Components = { classes.lost_light { Fuel = 4 } }, Data = { class = classes.lost } }
  )
end

local function add_movers(top)
  local route = {
    { Transform = sg.transform { Translation = { 0, 8, 0 }, Rotation = TURN }, Duration = 0.5 },
    {
      Transform = sg.transform { Translation = { 4, 8, 0 }, Scale = 2 },
      Duration = 0.4,
      Easing = "ease_in",
    },
  }
  local movers = {}
  for _, name in ipairs { "loop", "pingpong", "oneshot", "paused", "finished", "unplayed" } do
    local mover = sg.keyframed_movement_component {}
    spawn(top, "Mover " .. name, { Translation = { 1, 0, 0 }, Components = { mover } })
    local keys = name == "finished" and { { Transform = route[1].Transform, Duration = 0.1 } }
      or route
    mover:SetKeyframes(keys, (name == "loop" or name == "pingpong") and name or "oneshot")
    movers[name] = mover
    if name ~= "unplayed" then
      mover:Play()
    end
  end
  return movers
end

-- describe.lua casts a ray at each of x = 110, 120 and so on.
local function add_colliders(top)
  local function solid(name, x, fields)
    return spawn(
      top,
      name,
      { Translation = { x, 0, 0 }, Components = { sg.collider_component(fields) } }
    )
  end
  local box = solid("Box", 110, { Size = { 1, 2, 3 }, Center = { 0, 0, 1 } })
  solid("Ball", 120, { Shape = "sphere", Radius = 2 })
  solid("Pill", 130, { Shape = "capsule", Radius = 1, Height = 5 })
  local filter = { Tag = "player", Component = classes.health, Ignore = box, Triggers = true }
  solid("Gate", 0, { Size = 4, Trigger = filter }):AddComponents { classes.listener {} }
  solid("Zone", 1, { Size = 4, Trigger = true }):AddComponents { classes.listener {} }
  solid("Lit zone", 1, { Trigger = { Component = sg.light_component } })
  local player = solid("Player", 0, { Shape = "sphere" })
  player:AddTag("player")
  player:AddComponents { classes.health {}, classes.listener {} }
  return player
end

local function add_meshes(top)
  local world = top.World
  local arm = assert(world:Load(MODELS .. "arm.gltf", { Parent = top }))
  arm.Nodes[1]:GetComponent(sg.mesh_component):SetMorphWeights { 0.25 }
  assert(
    world:Load(
      MODELS .. "props.gltf",
      { Parent = top, Colliders = true, Translation = { 140, 0, 0 } }
    )
  )
  local by_name = sg.mesh_component { Mesh = MODELS .. "props.gltf#/meshes/1" }
  spawn(top, "Mesh by name", { Components = { by_name } })
  spawn(
    top,
    "Mesh of no file",
    { Components = { sg.mesh_component { Mesh = "absent.glb#/meshes/0" } } }
  )
end

-- Returns the world, the entity that all is under, and what a game goes on with.
local function new_scene(is_game)
  local world = cases.new_world()
  local root = world:GetSimulationEntity()
  local top = spawn(root, "Top", { Translation = { 0, 0, 0.5 } })
  local ship, hatch = add_hierarchy(top)
  add_values(top, ship, hatch)
  add_components(top)
  local parts = { ship = ship, movers = add_movers(top) }
  if not is_game then
    add_stand_ins(top)
  end
  if VERSION > 1 then
    parts.player = add_colliders(top)
    if not is_game then
      add_meshes(top)
    end
  end
  world:Tick(0.25)
  parts.movers.paused:Pause()
  world:Tick(0.125)
  return world, top, parts
end

local function add_root(world, ship)
  local root, rules = world:GetSimulationEntity(), classes.health { Points = 99, Ship = ship }
  root.Name, root.Affine = "Level\xfe", true
  root:AddTag("night")
  root:AddComponents { rules }
  local own = { "root's own" }
  root.Data.score, root.Data.shared, root.Data.own, root.Data.log =
    7, ship.Data.shared, { own, own }, {}
  local rider = spawn(root, "Root's follower", { Data = { root = root, rules = rules } })
  rider:SetOrigin(sg.entity_origin { Entity = root, Rotation = false })
  spawn(root, "Probe", { Components = { classes.probe {}, classes.sleeper {} } })
end

local function save(owner, name, options)
  options = options or {}
  options.Overwrite = VERSION == 1 or nil
  assert(owner:Save(cases.FOLDER .. name, options))
end

local function write_levels()
  local world, top, parts = new_scene(false)
  save(top, ("version%d_prefab.glb"):format(VERSION))
  add_root(world, parts.ship)
  save(world, ("version%d_level.gltf"):format(VERSION))
end

local function add_activities(world, kept, player)
  local root = world:GetSimulationEntity()
  local clock = classes.clock { Bell = sg.event() }
  spawn(root, "Clock", { Components = { clock } })
  kept.every, kept.after = sg.Every(clock, 0.3, "Beat"), sg.After(clock, 0.9, "Ring")
  kept.fired, kept.cancelled = sg.After(clock, 0.1, "Ring"), sg.After(clock, 0.9, "Ring")
  kept.cancelled:Cancel()
  sg.After(clock, 0.9, "Beat") -- no field holds its ticket
  local ears = {}
  for place = 1, 3 do
    ears[place] = classes.listener {}
    spawn(root, "Ear " .. place, { Components = { ears[place] } })
  end
  kept.subscription = clock.Bell:Subscribe(ears[2], "OnBell")
  clock.Bell:Subscribe(ears[1], "OnBell")
  kept.ended_subscription = clock.Bell:Subscribe(ears[3], "OnBell")
  kept.ended_subscription:Cancel()
  kept.bell, kept.silent_event = clock.Bell, sg.event()
  local unheld = sg.event()
  kept.deaf_subscription = unheld:Subscribe(ears[3], "OnBell")
  kept.finished_task = sg.Start(clock, function()
    return "two", "results"
  end)
  kept.waiting_task = sg.Start(world, function()
    sg.Sleep(100)
  end)
  spawn(root, "Sleeper", { Components = { classes.sleeper { Sleeps = true } } })

  kept.tween = player:Tween({ Translation = { 12, 0, 0 } }, 2, "ease_in")
  player:Tween({ Rotation = TURN, Scale = 2 }, 0.8)
  kept.finished_tween = spawn(root, "Arrived"):Tween({ Translation = { 1, 1, 1 } }, 0.1)
  kept.cancelled_tween = spawn(root, "Halted"):Tween({ Scale = 3 }, 5)
  kept.cancelled_tween:Cancel()
  return unheld
end

local function write_scene_game()
  local world, _, parts = new_scene(true)
  add_root(world, parts.ship)
  local root = world:GetSimulationEntity()
  local kept = root.Data
  root.Facing = "-Z"
  -- The order of hooks differs from the order of the hierarchy.
  local late = spawn(root, "Late probe", { Enabled = false, Components = { classes.probe {} } })
  spawn(root, "Second probe", { Components = { classes.probe {} } })
  spawn(root, "Early probe", { Components = { classes.early {} } })
  late.Enabled = true
  local unheld = add_activities(world, kept, parts.player)

  kept.outside =
    world:entity { Name = "Outside", Translation = { 1, 0, 0 }, Data = { ship = parts.ship } }
  spawn(
    kept.outside,
    "Outside child",
    { Tags = { "spare" }, Components = { classes.probe {}, classes.torch {} } }
  )
  spawn(root, "Outside's follower"):SetOrigin(kept.outside)
  world:entity { Name = "Unreferenced" }
  local doomed = {}
  for place = 1, 5 do
    doomed[place] =
      spawn(root, "Doomed " .. place, { Components = { classes.health { Points = place } } })
  end
  kept.group = world:Group { parts.ship, doomed[1], kept.outside, late }
  kept.dead_component, kept.dead_entity = doomed[2]:GetComponent(classes.health), doomed[2]
  for _, place in ipairs { 4, 1, 5, 2, 3 } do
    doomed[place]:Destroy()
  end
  spawn(root, "In a reused slot")
  kept.loose_component = classes.health { Points = 8, Owner = parts.ship }
  kept.loose_component.Itself = kept.loose_component
  kept.world = world
  world:Advance(0.43)
  kept.log = {}
  spawn(root, "Not yet ticked", { Components = { classes.probe {}, classes.sleeper {} } })
  parts.ship:Tween({ Translation = { 11, 0, 0 } }, 0)
  save(world, "version2_scene_game.gltf", { Resume = true })
  return unheld
end

local function write_model_game()
  local world = cases.new_world()
  local root = world:GetSimulationEntity()
  local kept = root.Data
  local function load(name, file, options)
    options = options or {}
    options.Parent = spawn(root, name, { Components = { classes.listener {} } })
    return assert(world:Load(MODELS .. file, options))
  end
  local hero = load("Hero", "hero.gltf", { Translation = { 5, 0, 0 } })
  kept.hero, kept.added_clip = hero, assert(hero:AddClips(MODELS .. "moves.gltf"))[1]
  hero.Clips[2]:AddEvent(0.25, "left")
  hero.Clips[2]:AddEvent(0.75, "right\xff")
  kept.added_clip:AddEvent(0.6, "wave")
  kept.replaced = hero:Play("Idle", { Loop = true })
  local function instance(name)
    return hero:Instantiate { Parent = spawn(root, name, { Components = { classes.listener {} } }) }
  end
  local walker, fader, ended, doomed =
    instance("Walker"), instance("Fader"), instance("Ended"), instance("Doomed")
  walker:Play("Walk", { Loop = true, Speed = -0.5 })
  walker:Play("Wave", { Layer = 2, Loop = true })
  fader:Play("Run", { Loop = true })
  kept.finished = ended:Play("Run", { Speed = 4 })
  kept.dead_model, kept.dead_playback = doomed, doomed:Play("Walk")
  kept.unplayed = instance("Unplayed")

  kept.arm = load("Skinned", "arm.gltf", { Colliders = true, Translation = { 110, 0, 0 } })
  kept.arm:Blend { Bend = 1, Stretch = 2 }
  kept.arm.Nodes[1]:GetComponent(sg.mesh_component):SetMorphWeights { 0.25 }
  kept.props = load("Props", "props.gltf", { Colliders = true, Translation = { 140, 0, 0 } })
  kept.props:Play("Swell", { Loop = true })
  load("Second scene", "props.gltf", { Scene = 2 })
  local door = load("Door", "door.gltf")
  door:Play("Open", { Speed = 0.5 })
  door.Nodes[3]:Destroy()
  kept.prefab = door:Instantiate().Entities[1]:RemoveFromParent()
  kept.prefab:GetModel():Play("Close")
  local by_name = sg.mesh_component { Mesh = MODELS .. "props.gltf#/meshes/1" }
  spawn(root, "Mesh by name", { Components = { by_name } })
  local level = assert(world:Load(cases.FOLDER .. "version2_meshes.gltf"))
  level.Entities[1]:SetLocalPosition(150, 0, 0)

  world:Tick(0.25)
  kept.blend = hero:Blend({ Walk = 3, Run = 1 }, { Fade = 0.6 })
  kept.masked =
    hero:Play("Fire", { Layer = 2, Mask = hero.Nodes[2], Weight = 0.5, Loop = true, Fade = 0.3 })
  kept.additive = hero:Play("Wave", { Layer = 3, Additive = true, Loop = true })
  fader:Play("Idle", { Fade = 1 })
  world:Tick(0.125)
  fader:Play("Walk", { Fade = 1 }) -- in the middle of a fade
  walker:Stop { Layer = 2, Fade = 0.6 }
  doomed.Entities[1]:Destroy()
  walker.Entities[1]:GetParent():Clone { Name = "Cloned walker", Playing = true }
  world:Advance(0.2)
  kept.log = {}
  save(world, "version2_model_game.glb", { Resume = true })
end

-- A level whose meshes are known by name alone, for the game to load.
local function write_meshes()
  local world = cases.new_world()
  assert(world:Load(MODELS .. "props.gltf", { Colliders = true }))
  save(world, "version2_meshes.gltf")
end

if VERSION == 3 then
  require("spec.persist.migrate.version3_scenes")(save)
else
  write_levels()
end
if VERSION == 2 then
  write_scene_game()
  write_meshes()
  write_model_game()
end
for _, case in ipairs(cases) do
  if case.version == VERSION then
    transcripts.write(cases.FOLDER .. case.name .. ".txt", cases.play(case, (cases.load(case))))
  end
end
