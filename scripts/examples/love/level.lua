-- Makes the game's world, afresh or from a saved game. All of the game's state is in the world, so
-- saving and rewinding need no code for any of it. Nothing here needs LÖVE.
local sg = require "scenegraph"

local chase_camera = require "chase_camera"
local guard = require "guard"
local hero = require "hero"
local legs = require "legs"
local new_score = require "score"
local props = require "props"

local OPTIONS = { Interpolate = true }
local CLASSES = { chase_camera, guard, hero, legs, props.door, props.gate, props.gem, props.lift }

---The cast, as of a play: what the rest of the game needs to find. It is the `Data` of the
---simulation entity.
---@class moonlight.Cast
---@field Score moonlight.Score
---@field Navigation sg.NavigationComponent
---@field Hero sg.AnyComponent
---@field Guards sg.AnyComponent[]
---@field Camera sg.AnyComponent
---@field Moon sg.Entity

---Gives a file's bytes, by its path in the game's folder.
---@alias moonlight.Read fun(path: string): string?, any

local level = {}

---@param world sg.World
---@return moonlight.Cast
function level.cast(world)
  return world:GetSimulationEntity().Data
end

---Makes a model walk, with `controller` in charge of it.
---@param entity sg.Entity The model's holder.
---@param controller sg.AnyComponent
local function make_character(entity, controller)
  controller.Body = sg.character_component {}
  local gait = legs {
    Body = controller.Body,
    WalkSpeed = controller.WalkSpeed,
    RunSpeed = controller.RunSpeed,
  }
  entity:AddComponents { controller.Body, gait, controller }
end

---@param world sg.World
---@param read moonlight.Read
local function add_hero(world, read)
  local cast, start = level.cast(world), assert(world:Find("Garden.Start")).GlobalPosition
  local model = assert(world:Load("assets/raccoon.glb", { Translation = start, Read = read }))
  local entity = assert(model.Holder)
  entity.Name = "Hero"
  entity:AddTag("player")
  entity:AddComponents {
    sg.collider_component { Shape = "capsule", Radius = 0.35, Height = 1.4, Center = { Up = 0.7 } },
  }
  cast.Hero = hero { Chest = entity:FindDescendant("Spine") }
  make_character(entity, cast.Hero)

  cast.Camera = chase_camera { Target = cast.Hero.Entity }
  world:Spawn { Name = "Camera", Components = { sg.camera_component { ZFar = 200 }, cast.Camera } }
end

---@param world sg.World
---@param posts number[][]
---@param read moonlight.Read
local function add_guard(world, posts, read)
  local cast = level.cast(world)
  local model = assert(world:Load("assets/guard.glb", { Translation = posts[#posts], Read = read }))
  local entity = assert(model.Holder)
  entity.Name = "Guard"
  local controller =
    guard { Posts = posts, Hero = cast.Hero, Score = cast.Score, Navigation = cast.Navigation }
  make_character(entity, controller)
  table.insert(cast.Guards, controller)
end

---@param node sg.Entity
local function make_solid(node)
  node:AddTag("solid")
  node:AddComponents { sg.collider_component { Shape = "mesh" } }
end

---Brings a node to life, by the custom properties that it has in the level's file.
---@param node sg.Entity
---@param read moonlight.Read
local function give_role(node, read)
  local role, score = node.Data.Role, level.cast(node.World).Score
  if role == "solid" then
    make_solid(node)
  elseif role == "bound" then
    node:AddComponents { sg.collider_component {} }
  elseif role == "lantern" then
    local light = sg.sphere_light_component { Color = { 1, 0.42, 0.1 }, Intensity = 11, Range = 7 }
    node:AddComponents { light }
  elseif role == "gem" or role == "gate" then
    node:AddComponents { props[role] { Score = score } }
  elseif role == "door" then
    make_solid(node)
    node:AddComponents { props.door { Score = score } }
  elseif role == "lift" then
    make_solid(node)
    node:AddTag("lift")
    node:AddComponents { props.lift { Stops = node.Data.Stops } }
  elseif role == "guard" then
    add_guard(node.World, node.Data.Posts, read)
  end
end

---@param read moonlight.Read
---@return sg.World
function level.new(read)
  local world = sg.world(OPTIONS)
  local cast = level.cast(world)
  cast.Score, cast.Guards = new_score(), {}
  cast.Navigation = sg.navigation_component { Filter = { Tag = "solid", Without = "lift" } }

  local top = world:Spawn { Name = "Garden", Components = { cast.Navigation } }
  local garden = assert(world:Load("assets/garden.glb", { Parent = top, Read = read }))
  garden:Play("Wind", { Loop = true })
  add_hero(world, read)
  for _, node in ipairs(garden.Nodes) do
    give_role(node, read)
  end

  cast.Moon = world:Spawn {
    Name = "Moon",
    Translation = { 24, 26, 0 },
    Components = {
      sg.directional_light_component { Color = { 0.45, 0.6, 1 }, Intensity = 0.5 },
      sg.camera_component { Type = "orthographic", XMag = 24, YMag = 24, ZFar = 80 },
    },
  }
  cast.Moon:LookAt(0, 0, 14)

  cast.Navigation:Prepare()
  world:Tick() -- puts the camera in its place
  cast.Camera.Entity:ResetInterpolation()
  return world
end

---@param path string
---@param read moonlight.Read
---@return sg.World?
---@return string? message
function level.resume(path, read)
  local world = sg.world(OPTIONS)
  local loaded, message = world:Load(path, { Resume = true, Classes = CLASSES, Read = read })
  if not loaded then
    return nil, message
  end
  level.cast(world).Navigation:Prepare()
  return world
end

return level
