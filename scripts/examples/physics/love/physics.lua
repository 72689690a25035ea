-- Keeps love.physics in step with a world. Each enabled box collider gets a body, which is dynamic
-- if its entity has a `Data.Motion`: its x and y velocity and its spin. Those are kept in the
-- scene, so that a snapshot or a saved game has them.
local sg = require "scenegraph"

---@param world sg.World Before it has any collider.
---@param gravity number Along Y.
return function(world, gravity)
  local simulation = love.physics.newWorld(0, gravity, false)
  local watcher = world:Watch { Component = sg.collider_component }
  local bodies = {} -- by the entity's id
  local moved, entered, left, changed = {}, {}, {}, {}

  local function place(entity, body)
    local x, y, angle = entity:GetGlobalTransform2D()
    body:setTransform(x, y, angle)
  end

  local function remove(id)
    if bodies[id] then
      bodies[id]:destroy()
      bodies[id] = nil
    end
  end

  local function rebuild(entity)
    remove(entity.Id)
    if entity:IsSimulating() then
      local size = entity:GetComponent(sg.collider_component).Size
      local body =
        love.physics.newBody(simulation, 0, 0, entity.Data.Motion and "dynamic" or "static")
      love.physics.newFixture(body, love.physics.newRectangleShape(size.X, size.Y))
      body:setUserData(entity)
      bodies[entity.Id] = body
      place(entity, body)
    end
  end

  local function follow_scene(after_writing)
    watcher:Poll(moved, entered, left, changed)
    for _, id in ipairs(left) do
      remove(id)
    end
    for _, entity in ipairs(entered) do
      rebuild(entity)
    end
    for _, entity in ipairs(changed) do -- enabled, disabled or resized
      rebuild(entity)
    end
    for _, entity in ipairs(moved) do
      local body = bodies[entity.Id]
      if body and not (after_writing and body:getType() == "dynamic") then
        place(entity, body)
      end
    end
  end

  local function each_dynamic(act)
    for _, body in pairs(bodies) do
      if body:getType() == "dynamic" then
        local entity = body:getUserData()
        act(body, entity, entity.Data.Motion)
      end
    end
  end

  local function set_velocity(body, _, motion)
    body:setLinearVelocity(motion[1] or 0, motion[2] or 0)
    body:setAngularVelocity(motion[3] or 0)
  end

  local function write_back(body, entity, motion)
    entity:SetGlobalTransform2D(body:getX(), body:getY(), body:getAngle())
    motion[1], motion[2] = body:getLinearVelocity()
    motion[3] = body:getAngularVelocity()
  end

  function world.Physics(dt)
    follow_scene(false)
    each_dynamic(set_velocity)
    simulation:update(dt)
    each_dynamic(write_back)
    -- No script has run since the first poll, so this one hears only the writes above.
    follow_scene(true)
  end
end
