-- Shows any glTF file, and plays its clips.
local sg = require "scenegraph"

local draw = require "draw"

---@param message string?
local function fail(message)
  io.stderr:write(message or "", "\n")
  os.exit(1)
end

---The middle and the radius of a ball around all the meshes.
---@param world sg.World
---@param path string
---@return sg.Vector3
---@return number
local function measure(world, path)
  local root = world:GetSimulationEntity()
  for _, mesh in ipairs(root:FindDescendantComponents(sg.mesh_component)) do
    local geometry, message = mesh:GetGeometry()
    if not geometry then
      fail(message)
    end
  end
  local low, high = root:GetBounds()
  if not (low and high) then
    fail(path .. ": has no mesh to show")
  end
  ---@cast low -nil
  ---@cast high -nil
  return (low + high) / 2, math.max(sg.Distance(low, high) / 2, 1e-6)
end

---@param path string
---@return moonlight.Screen
return function(path)
  local world = sg.world()
  local model, message = world:Load(path)
  if not model then
    fail(message)
  end ---@cast model -nil
  local middle, radius = measure(world, path)

  local lens = sg.camera_component { YFov = 0.7, ZNear = radius / 50, ZFar = radius * 50 }
  local camera = world:Spawn { Components = { lens } }
  local reach = radius * 1.5
  local sun = world:Spawn {
    Translation = middle + sg.vector3(1, 2, 1.5) * radius,
    Components = {
      sg.directional_light_component { Color = { 1, 0.95, 0.85 }, Intensity = 1.2 },
      sg.camera_component {
        Type = "orthographic",
        XMag = reach,
        YMag = reach,
        ZNear = radius,
        ZFar = radius * 5,
      },
    },
  }
  sun:LookAt(middle)

  local yaw, pitch, distance, clip = -2.2, 0.3, 3 * radius, 0
  local screen = {}

  function screen.press(key)
    if key == "space" and #model.Clips > 0 then
      clip = clip % #model.Clips + 1
      model:Play(model.Clips[clip], { Loop = true, Fade = 0.2 })
    elseif key == "up" or key == "down" then
      distance = math.min(distance * (key == "up" and 0.8 or 1.25), 40 * radius)
    end
  end

  function screen.drag(dx, dy)
    yaw, pitch = yaw - dx, math.min(math.max(pitch + dy, -1.5), 1.5)
  end

  function screen.update(dt)
    world:Tick(dt)
  end

  function screen.draw()
    camera.GlobalPosition = middle
    camera:SetEuler(yaw, pitch, 0)
    camera:MoveForward(-distance)
    world:UpdateLocalToWorld()
    draw.world(world, camera, {
      Sun = sun,
      Sky = { 0.02, 0.03, 0.06 },
      Horizon = { 0.06, 0.08, 0.13 },
      Ambient = { 0.4, 0.43, 0.5 },
    })
    love.graphics.print("Drag to turn    Up and Down to zoom", 12, 10)
    if clip > 0 then
      local name = model.Clips[clip].Name or ""
      love.graphics.print(("Space: clip %d of %d  %s"):format(clip, #model.Clips, name), 12, 28)
    end
  end

  screen.press("space")
  return screen
end
