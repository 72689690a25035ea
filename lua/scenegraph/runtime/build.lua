-- `Spawn` and `entity` for tables with `Data`, `Tags`, `Components` or `Children`. The whole tree
-- is made before any hook runs, and is taken back if any part of it is refused.

local check = require "scenegraph.runtime.check"
local components = require "scenegraph.runtime.components"
local hooks = require "scenegraph.runtime.hooks"
local lifecycle = require "scenegraph.runtime.lifecycle"
local native = require "scenegraph.native"
local nodes = require "scenegraph.runtime.nodes"

local build = {}

---Gives an entity the `Tags` and `Components` of its table.
---@param state sg.State
---@param entity sg.Entity
---@param spec table
---@param batch sg.Record[]
---@param fresh boolean
function build.furnish(state, entity, spec, batch, fresh)
  local tags, list = rawget(spec, "Tags"), rawget(spec, "Components")
  if tags ~= nil then
    for place, tag in ipairs(check.list(entity, tags, "Tags")) do
      if type(tag) ~= "string" then
        native.raise_type(entity, tag, string.format("Tags[%d]", place), "a string")
      end
      nodes.add_tag(state, entity, tag)
    end
  end
  if list ~= nil then
    components.add(state, entity, list, "Components", batch, fresh)
  end
end

---@param state sg.State
---@param entity sg.Entity
---@param spec table
---@param batch sg.Record[]
local function fill(state, entity, spec, batch)
  local data = rawget(spec, "Data")
  if data ~= nil then
    nodes.ensure(state, entity).data = check.type(entity, data, "Data", "table")
  end
  build.furnish(state, entity, spec, batch, true)
end

---Makes the `Children` of `top_spec`, and theirs, depth first.
---@param state sg.State
---@param top sg.Entity
---@param top_spec table
---@param batch sg.Record[]
function build.add_children(state, top, top_spec, batch)
  local stack, open = {}, {}
  local function descend(entity, spec)
    local children = rawget(spec, "Children")
    if children ~= nil then
      children = check.list(entity, children, "Children")
      stack[#stack + 1] = { entity = entity, spec = spec, children = children, done = 0 }
      open[spec] = true
    end
  end

  descend(top, top_spec)
  while stack[1] do
    local frame = stack[#stack]
    frame.done = frame.done + 1
    local parent, spec = frame.entity, frame.children[frame.done]
    if spec == nil then
      stack[#stack], open[frame.spec] = nil, nil
    elseif type(spec) ~= "table" then
      native.raise_type(parent, spec, string.format("Children[%d]", frame.done), "a table")
    elseif open[spec] then
      native.raise(parent, string.format("Children[%d] contains itself", frame.done))
    elseif rawget(spec, "Parent") ~= nil then
      native.raise(parent, string.format("Children[%d] cannot have a Parent", frame.done))
    else
      local child = native.create(state.world, spec, parent, true)
      fill(state, child, spec, batch)
      descend(child, spec)
    end
  end
end

---@param state sg.State
---@param top sg.Entity
local function discard(state, top)
  local is_valid = native.entity_members.IsValid -- a method lookup would need C stack
  if not pcall(nodes.destroy, state, top) and is_valid(top) then
    -- There is no room to list the subtree's nodes, so all are looked through.
    native.destroy(top)
    for entity in next, state.nodes do
      if not is_valid(entity) then
        nodes.forget(state, entity)
      end
    end
  end
end

---Calls `complete` on a new subtree, and then runs its hooks. If that raises, the subtree is gone.
---@param state sg.State
---@param top sg.Entity
---@param batch sg.Record[] An empty list, for `complete` to add the components to.
---@param complete fun(state: sg.State, top: sg.Entity, batch: sg.Record[], ...): sg.Record[]?
---@param ... any
function build.complete(state, top, batch, complete, ...)
  local ok, result = pcall(complete, state, top, batch, ...)
  if not ok then
    components.take_back(state, batch)
    discard(state, top)
    error(result, 0)
  end
  hooks.finish(lifecycle.reconcile(state, result))
end

---@param state sg.State
---@param top sg.Entity
---@param batch sg.Record[]
---@param spec table
---@return sg.Record[]
local function complete_tree(state, top, batch, spec)
  fill(state, top, spec, batch)
  if rawget(spec, "Children") ~= nil then
    build.add_children(state, top, spec, batch)
  end
  if batch[1] then
    hooks.check_room(state, top)
  end
  return batch
end

---@param world sg.World
---@param spec table
---@param spawning boolean
---@return sg.Entity
function native.callbacks.build(world, spec, spawning)
  local state = native.writable_state(world)
  local parent = rawget(spec, "Parent")
  if parent ~= nil then
    native.check_entity(parent, "Parent", world)
  elseif spawning then
    parent = state.root
  end
  local batch = {}
  local top = native.create(world, spec, parent, spawning)
  build.complete(state, top, batch, complete_tree, spec)
  return top
end

return build
