-- The edits of the random script, each to the world and the model alike. Where the library works
-- out a local transform, the model takes it and checks where it puts the entity.
local model = require("tests.lua.model")
local scenes = require("spec.support.scenes")
local sg = require("scenegraph")

local edits = {}

local POPULATION = 40
local NAMES = { "", "a", "b", "a.b", "[1]", "\\" }
local SPACES = { "object", "inertial", "world" }

-- Counts its begin hook up and its end hook down.
local witness = sg.component:Extend("witness", { Running = 0, Ticks = 0 })

function witness:OnBeginSimulation()
  self.Running = self.Running + 1
end

function witness:OnEndSimulation()
  self.Running = self.Running - 1
end

function witness:OnPostPhysics()
  self.Ticks = self.Ticks + 1
end

local function pick_any(run)
  return run.rng:chance(0.2) and run.root or run.rng:pick(run.nodes)
end

local function add_node(run, node, parent)
  node.children, node.parent = {}, nil
  model.attach(node, parent)
  run.nodes[#run.nodes + 1] = node
  return node
end

local function adopt(node, wanted)
  node.transform = node.entity.LocalTransform
  assert(not wanted or model.same_pose(wanted, model.global(node)), "the global transform differs")
end

local function spawn(run)
  if #run.nodes >= POPULATION then
    return
  end
  local rng = run.rng
  local parent = #run.nodes > 0 and pick_any(run) or run.root
  local node = { name = rng:pick(NAMES), enabled = true, affine = rng:chance(0.1) }
  local spec = { Name = node.name, Affine = node.affine }
  if rng:chance(0.4) then
    node.tagged, node.witness = true, witness {}
    spec.Tags, spec.Components = { "tag" }, { node.witness }
  end
  node.transform = sg.transform {}
  if rng:chance(0.2) then
    node.entity, parent = run.world:entity(spec), nil
  else
    node.transform, spec.Parent = scenes.random_transform(rng), parent.entity
    for _, part in ipairs({ "Translation", "Rotation", "Scale" }) do
      spec[part] = node.transform[part]
    end
    node.entity = run.world:Spawn(spec)
  end
  add_node(run, node, parent)
end
edits.spawn, edits.spawn_again, edits.spawn_once_more = spawn, spawn, spawn

local function leave_group(run, node)
  for i, member in ipairs(run.members) do
    run.members[i] = member ~= node and member
  end
end

function edits.destroy(run, top)
  local doomed, orphans, survivors = {}, {}, {}
  for _, node in ipairs(model.subtree(top)) do
    doomed[node] = true
  end
  for _, node in ipairs(run.nodes) do
    if not doomed[node] then
      survivors[#survivors + 1] = node
      orphans[node] = node.origin and doomed[node.origin.node] and model.global(node) or nil
    end
  end
  top.entity:Destroy()
  model.attach(top, nil)
  run.nodes = survivors
  for node in pairs(doomed) do
    assert(not node.entity:IsValid() and (not node.witness or node.witness.Running == 0))
    leave_group(run, node)
  end
  for node in pairs(orphans) do
    node.origin = nil
    adopt(node)
  end
  for node, global in pairs(orphans) do
    adopt(node, global)
  end
end

local function add_twin(run, original, entity, parent, twins)
  local twin = {}
  for key, value in pairs(original) do
    twin[key] = value
  end
  twin.entity, twin.witness = entity, entity:GetComponent(witness)
  twins[original] = add_node(run, twin, parent)
  for i, child in ipairs(entity.ChildEntities) do
    add_twin(run, original.children[i], child, twin, twins)
  end
end

function edits.clone(run, top)
  if #run.nodes + #model.subtree(top) > POPULATION then
    return
  end
  local twins = {}
  add_twin(run, top, top.entity:Clone(), top.parent, twins)
  for original, twin in pairs(twins) do
    local origin = twin.origin
    if origin and twins[origin.node] then
      twin.origin =
        { node = twins[origin.node], upright = origin.upright, unscaled = origin.unscaled }
    end
    if twin.witness then
      assert(twin.witness ~= original.witness)
      -- The copy began with the original's count.
      twin.witness.Running = twin.witness.Running - original.witness.Running
    end
  end
end

-- Calls `method`, which must refuse exactly the links that close a loop, then `follow`.
local function relink(run, node, link, method, argument, follow)
  local before = run.rng:chance(0.4) and model.global(node) or nil
  local linked, message = pcall(method, node.entity, argument, { KeepGlobal = before ~= nil })
  assert(linked ~= model.reaches(link, node), message or "a loop was let through")
  if linked then
    follow()
    if before then
      adopt(node, before)
    end
  end
end

function edits.reparent(run, node)
  local parent = pick_any(run)
  if parent ~= node.parent then
    relink(run, node, parent, node.entity.SetParent, parent.entity, function()
      model.attach(node, parent)
    end)
  end
end
edits.reparent_again = edits.reparent

function edits.detach(run, node)
  if node.parent and run.rng:chance(0.3) then
    assert(node.parent.entity:RemoveChild(node.entity.Id) == node.entity)
    model.attach(node, nil)
  end
end

function edits.set_origin(run, node)
  local rng = run.rng
  local origin = { node = pick_any(run), upright = rng:chance(0.2), unscaled = rng:chance(0.2) }
  local object = sg.entity_origin {
    Entity = origin.node.entity,
    Rotation = not origin.upright,
    Scale = not origin.unscaled,
  }
  if rng:chance(0.2) then
    origin, object = { beacon = run.beacon }, run.beacon
  end
  relink(run, node, origin.node, node.entity.SetOrigin, object, function()
    node.origin = origin
  end)
end

function edits.reset_origin(_, node)
  node.entity:ResetOrigin()
  node.origin = nil
end

function edits.remove_transform(_, node)
  local component = node.entity:GetComponent(sg.transform_component)
  if component then
    component:RemoveFromEntity()
    node.origin, node.transform = nil, sg.transform {}
  end
end

function edits.move_beacon(run)
  run.beacon.transform = scenes.random_transform(run.rng)
end

function edits.set_local(run, node)
  node.transform = scenes.random_transform(run.rng)
  node.entity.LocalTransform = node.transform
end

function edits.set_global(run, node)
  local wanted = scenes.random_transform(run.rng)
  node.entity:SetGlobalTransform(wanted)
  adopt(node, model.pose_of(wanted))
end

function edits.write_columns(run, node)
  local numbers = run.rng:numbers(4, -2, 2)
  for i, axis in ipairs({ "X", "Y", "Z", "W" }) do
    run.world.Columns["Rotation" .. axis][node.entity] = numbers[i]
  end
  run.world.Columns.OffsetY[node.entity] = 3
  local x, _, z = node.transform:Unpack()
  adopt(node)
  assert(sg.IsAlmostEqual(node.transform.Rotation, sg.rotation(numbers)))
  assert(node.transform.Translation == sg.vector3(x, 3, z))
end

local function shifted(node, offset)
  local pose = model.global(node)
  for i = 1, 3 do
    pose.matrix[i][4] = pose.matrix[i][4] + offset[i]
  end
  return pose
end

function edits.translate(run, node)
  local offset = run.rng:numbers(3, -5, 5)
  local wanted = shifted(node, offset)
  node.entity:Translate("world", offset)
  adopt(node, wanted)
end

function edits.turn(run, node)
  local before = model.global(node)
  node.entity:Rotate(run.rng:pick(SPACES), run.rng:numbers(4, -1, 1))
  node.entity:LookAt(pick_any(run).entity)
  adopt(node)
  assert(model.agree(before.matrix, model.global(node).matrix, 1e-12, 4), "a turn moved it")
end

function edits.set_property(run, node)
  local rng, entity = run.rng, node.entity
  node.name, node.affine, node.enabled = rng:pick(NAMES), rng:chance(0.2), rng:chance(0.8)
  node.post = rng:chance(0.15) and scenes.random_matrix(rng) or nil
  entity.Name, entity.Affine, entity.Enabled = node.name, node.affine, node.enabled
  entity.PostTransformMatrix = node.post
end

function edits.toggle_contents(_, node)
  node.tagged = not node.tagged
  node.entity[node.tagged and "AddTag" or "RemoveTag"](node.entity, "tag")
  if node.witness then
    node.witness:RemoveFromEntity()
    assert(node.witness.Running == 0)
    node.witness = nil
  else
    node.witness = witness {}
    node.entity:AddComponents({ node.witness })
  end
end

function edits.toggle_membership(run, node)
  if run.group:Contains(node.entity) then
    run.group:Remove(node.entity)
    leave_group(run, node)
  else
    run.group:Add(node.entity)
    run.members[#run.members + 1] = node
  end
  if run.rng:chance(0.2) then
    run.group:Compact()
    for i = #run.members, 1, -1 do
      if not run.members[i] then
        table.remove(run.members, i)
      end
    end
  end
end

function edits.move_group(run)
  local offset = sg.vector3(run.rng:numbers(3, -1, 1))
  run.group:Translate("inertial", offset)
  for _, node in ipairs(run.members) do
    if node and model.enabled(node) then
      node.transform = node.transform:With { Translation = node.transform.Translation + offset }
    end
  end
end

function edits.update(run)
  run.world:Update()
end

function edits.tick(run, node)
  local ticks = node.witness and node.witness.Ticks + node.witness.Running
  run.world:Tick()
  assert(not ticks or node.witness.Ticks == ticks, "a hook ran out of turn")
end

function edits.render(run, node)
  run.world:UpdateLocalToWorld()
  if model.in_scene(node) then
    local rendered = model.matrix_of(node.entity:GetLocalToWorld())
    assert(model.agree(model.drawn(node).matrix, rendered, 1e-6), "the render matrix differs")
  end
end

return edits
