-- Makes the game's world, afresh or from a saved game. All of the game's state is in the world, so
-- saving and rewinding need no code for any of it.
local sg = require "scenegraph"

local chase_camera = require "chase_camera"
local hero = require "hero"
local props = require "props"
local sentry = require "sentry"

local SAVED_GAME = "saved.glb"

---What the rest of the game needs to find. It is the `Data` of the simulation entity.
---@class moonlight.Cast
---@field Score { Taken: integer, Left: integer, Outcome: "won"|"caught"|nil }
---@field Hero sg.AnyComponent
---@field Camera sg.AnyComponent
---@field Door sg.AnyComponent
---@field Sentries sg.AnyComponent[]
---@field Moon sg.Entity

local level = {}

---Files go through LÖVE, which also finds them in its save folder and inside a .love archive.
---@param path string
---@return string?
---@return string? message
local function read(path)
  local bytes, message = love.filesystem.read(path)
  return bytes, --[[@as string?]]
    not bytes and tostring(message) or nil
end

---@return sg.World
local function empty_world()
  return sg.world { Interpolate = true }
end

---@param world sg.World
---@return moonlight.Cast
function level.cast(world)
  return world:GetSimulationEntity().Data
end

---Brings a node to life, by the custom properties that it has in the level's file.
---@param node sg.Entity
---@param cast moonlight.Cast
local function give_role(node, cast)
  local role, score = node.Data.Role, cast.Score
  if role == "solid" then
    node:AddTag("solid")
    node:AddComponents { sg.collider_component { Shape = "mesh" } }
  elseif role == "lantern" then
    local light = sg.sphere_light_component { Color = { 1, 0.42, 0.1 }, Intensity = 11, Range = 7 }
    node:AddComponents { light }
  elseif role == "gem" then
    node:AddComponents { props.gem { Score = score } }
  elseif role == "door" then
    cast.Door = props.door { Score = score }
    node:AddComponents { cast.Door }
  elseif role == "sentry" then
    local guard = sentry { Score = score, Hero = cast.Hero }
    table.insert(cast.Sentries, guard)
    node:AddComponents { guard }
  end
end

---@return sg.World
function level.new()
  local world = empty_world()
  local cast = level.cast(world)
  local garden = assert(world:Load("assets/garden.glb", { Read = read }))
  garden:Play("Wind", { Loop = true })

  local body = world:Spawn {
    Name = "Hero",
    Tags = { "player" },
    Translation = assert(world:Find("Start")).GlobalPosition,
    Components = {
      sg.collider_component { Shape = "capsule", Height = 1.4, Center = { Up = 0.2 } },
    },
  }
  local feet = { Parent = body, Translation = { Up = -hero.Radius }, Read = read }
  cast.Hero = hero { Model = assert(world:Load("assets/raccoon.glb", feet)) }
  body:AddComponents { cast.Hero }

  cast.Camera = chase_camera { Target = body }
  world:Spawn { Name = "Camera", Components = { sg.camera_component { ZFar = 200 }, cast.Camera } }

  cast.Moon = world:Spawn {
    Name = "Moon",
    Translation = { 24, 26, 0 },
    Components = {
      sg.directional_light_component { Color = { 0.45, 0.6, 1 }, Intensity = 0.5 },
      sg.camera_component { Type = "orthographic", XMag = 24, YMag = 24, ZFar = 80 },
    },
  }
  cast.Moon:LookAt(0, 0, 14)

  cast.Score, cast.Sentries = { Taken = 0, Left = 0 }, {}
  for _, node in ipairs(garden.Nodes) do
    give_role(node, cast)
  end
  world:Tick() -- puts the camera in its place
  cast.Camera.Entity:ResetInterpolation()
  return world
end

---@param world sg.World
---@return boolean?
---@return any message
function level.save(world)
  return world:Save(SAVED_GAME, { Resume = true, Write = love.filesystem.write })
end

---@return sg.World?
---@return string? message
function level.resume()
  if not love.filesystem.getInfo(SAVED_GAME) then
    return nil, "Nothing is saved yet"
  end
  local world = empty_world()
  local classes = { hero, chase_camera, sentry, props.gem, props.door }
  local loaded, message = world:Load(SAVED_GAME, { Resume = true, Classes = classes, Read = read })
  return loaded and world, message
end

return level
