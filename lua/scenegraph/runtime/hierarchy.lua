-- The edits of the hierarchy that can run hooks: moving, detaching, parking and destroying.
-- A subtree without components goes straight to the core.

local check = require "scenegraph.runtime.check"
local hooks = require "scenegraph.runtime.hooks"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local Entity = native.entity_members
local presence = native.presence

---Whether going under `parent` can change the target of a component under `entity`.
---@param state sg.State
---@param entity sg.Entity
---@param parent sg.Entity
---@return boolean
local function move_matters(state, entity, parent)
  local in_scene, active, enabled = presence(entity)
  local parent_in_scene, parent_active = presence(parent)
  return in_scene ~= parent_in_scene
    or in_scene and (state.departures > 0 or active ~= (enabled and parent_active))
end

---@param entity sg.Entity
---@return fun() undo Puts the entity back where it is now.
local function note_position(entity)
  local parent, sibling = entity:GetParent(), native.next_sibling(entity)
  local transform = native.has_transform(entity) and entity:GetLocalTransform()
  return function()
    native.set_parent(entity, parent, false)
    if sibling then
      native.move_before(entity, sibling)
    end
    if transform then
      entity:SetLocalTransform(transform)
    else
      native.set_has_transform(entity, false)
    end
  end
end

---@param state sg.State
---@param tops sg.Entity[]
---@return sg.Record[]?
local function gather_all(state, tops)
  local batch
  for _, top in ipairs(tops) do
    batch = nodes.gather(state, top, batch)
  end
  return batch
end

---@param entities sg.Entity[]
---@return sg.Entity[] tops Those that are not under another of them.
local function outermost(entities)
  if #entities < 2 then
    return entities
  end
  local covered, tops = {}, {} -- whether an entity is one of them, or under one
  for _, entity in ipairs(entities) do
    covered[entity] = true
  end
  for _, entity in ipairs(entities) do
    local stop = entity:GetParent()
    while stop and covered[stop] == nil do
      stop = stop:GetParent()
    end
    local under, climbed = covered[stop] == true, entity:GetParent()
    while climbed and climbed ~= stop do
      covered[climbed], climbed = under, climbed:GetParent()
    end
    tops[#tops + 1] = not under and entity or nil
  end
  return tops
end

---Moves all of the entities and calls `after`. If any of that raises, all are put back.
---@param entities sg.Entity[]
---@param parent sg.Entity
---@param keep_global boolean
---@param after fun()?
local function set_parents(entities, parent, keep_global, after)
  local undos, moved = {}, 0
  local ok, raised = pcall(function()
    for place, entity in ipairs(entities) do
      undos[place] = note_position(entity)
      native.set_parent(entity, parent, keep_global)
      moved = place
    end
    if after then
      after()
    end
  end)
  if not ok then
    for place = moved, 1, -1 do
      undos[place]()
    end
    error(raised, 0)
  end
end

---Raises, having changed nothing, or else moves the entities and runs their hooks.
---@param state sg.State
---@param entities sg.Entity[]
---@param parent sg.Entity
---@param keep_global boolean
---@return string? failure
local function move_all(state, entities, parent, keep_global)
  local affected, batch = {}, nil
  for _, entity in ipairs(entities) do
    native.check_parent(entity, parent, keep_global)
    affected[#affected + 1] = move_matters(state, entity, parent) and entity or nil
  end
  if presence(parent) then
    hooks.check_room(state, parent)
    set_parents(entities, parent, keep_global, function()
      batch = gather_all(state, affected) -- afterwards, when no subtree holds another
    end)
    return (lifecycle.reconcile(state, batch))
  end

  batch = gather_all(state, outermost(affected))
  if not batch then
    set_parents(entities, parent, keep_global)
    return nil
  end
  -- All are marked, so that a hook cannot start one of them by putting it in the scene.
  return (
    lifecycle.depart(state, entities, "detach", batch, function()
      local survivors = {}
      for _, entity in ipairs(entities) do
        survivors[#survivors + 1] = entity:IsValid() and entity or nil
      end
      native.check_entity(parent, "parent")
      set_parents(survivors, parent, keep_global)
    end)
  )
end

---@param state sg.State
---@param entity sg.Entity
---@param parent sg.Entity
---@param keep_global boolean
local function move_one(state, entity, parent, keep_global)
  local batch = state.components > 0
    and move_matters(state, entity, parent)
    and nodes.gather(state, entity)
  if not batch then
    native.set_parent(entity, parent, keep_global)
  elseif presence(parent) then
    hooks.check_room(state, entity)
    native.set_parent(entity, parent, keep_global)
    hooks.finish(lifecycle.reconcile(state, batch))
  else
    hooks.finish(move_all(state, { entity }, parent, keep_global))
  end
end

---@param self sg.Entity
---@param parent any
---@param options table?
function Entity.SetParent(self, parent, options)
  local state = check.writable_entity(self)
  if parent == nil then
    native.raise(
      self,
      "the parent cannot be nil: for the top level, use the simulation entity "
        .. "(world:GetSimulationEntity()); to leave the scene, call RemoveFromParent"
    )
  end
  native.check_entity(parent, "parent", state.world, self)
  move_one(state, self, parent, options ~= nil and check.keep_global(self, options))
end

-- An error finds a member's name by its function, so the property has functions of its own.
local get_parent, set_parent = Entity.GetParent, Entity.SetParent
Entity.Parent = {
  get = function(self)
    return (get_parent(self))
  end,
  set = function(self, parent)
    set_parent(self, parent)
  end,
}

---@param self sg.Entity
---@param child sg.Entity
---@param options table?
function Entity.AddChild(self, child, options)
  local state = check.writable_entity(self)
  native.check_entity(child, "child", state.world, self)
  move_one(state, child, self, check.keep_global(self, options))
end

---@param self sg.Entity
---@param list sg.Entity[]
---@param options table?
function Entity.AddEntities(self, list, options)
  local state = check.writable_entity(self)
  local entities = check.list(self, list, "entities")
  for place, entity in ipairs(entities) do
    native.check_entity(entity, "entities[" .. place .. "]", state.world, self)
  end
  hooks.finish(move_all(state, entities, self, check.keep_global(self, options)))
end

---@param state sg.State
---@param entity sg.Entity
local function detach(state, entity)
  local batch = entity ~= state.root and presence(entity) and nodes.gather(state, entity)
  if not batch then
    native.set_parent(entity, nil)
  elseif not state.leaving[entity] then -- else the call that is taking it out will finish the job
    hooks.finish(lifecycle.depart(state, { entity }, "detach", batch, function()
      if entity:IsValid() then
        native.set_parent(entity, nil)
      end
    end))
  end
end

---@param self sg.Entity
---@return sg.Entity
function Entity.RemoveFromParent(self)
  detach(check.writable_entity(self), self)
  return self
end

---@param self sg.Entity
---@param which sg.Entity|string|integer
---@return sg.Entity?
function Entity.RemoveChild(self, which)
  local state = check.writable_entity(self)
  local child
  if type(which) == "string" then
    child = self:FindChild(which)
  elseif type(which) == "number" and math.tointeger(which) then
    child = state.world:GetEntity(which --[[@as integer]])
  elseif native.type(which) == "entity" then
    native.check_entity(which, "child", state.world, self)
    child = which --[[@as sg.Entity]]
  else
    native.raise_type(self, which, "child", "an entity, a name or an id")
  end
  if not child or child:GetParent() ~= self then
    return nil
  end
  detach(state, child)
  return child
end

---@param self sg.Entity
function Entity.Destroy(self)
  local state = check.writable_entity(self)
  local batch = self ~= state.root and presence(self) and nodes.gather(state, self)
  if not batch then
    nodes.destroy(state, self)
  elseif state.leaving[self] ~= "destroy" then
    hooks.finish(lifecycle.depart(state, { self }, "destroy", batch, function()
      if self:IsValid() then
        nodes.destroy(state, self)
      end
    end))
  end
end

Entity.Enabled = {
  get = function(self)
    native.check_entity(self, "self")
    local _, _, enabled = presence(self)
    return enabled
  end,
  set = function(self, wanted)
    local state = check.writable_entity(self)
    check.type(self, wanted, "Enabled", "boolean")
    local in_scene, _, enabled = presence(self)
    local parent = in_scene and enabled ~= wanted and self:GetParent()
    local matters = parent and select(2, presence(parent)) -- else it is parked either way
    local batch = matters and nodes.gather(state, self) or nil
    if batch then
      hooks.check_room(state, self)
    end
    native.set_enabled(self, wanted)
    hooks.finish(lifecycle.reconcile(state, batch))
  end,
}
