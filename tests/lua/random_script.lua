-- Random calls from Lua against the naive model, with the validator after each.
local edits = require("tests.lua.random_edits")
local host = require("host")
local model = require("tests.lua.model")
local random = require("spec.support.random")
local sg = require("scenegraph")

local tests = {}

local EDIT_NAMES = {}
for name in pairs(edits) do
  EDIT_NAMES[#EDIT_NAMES + 1] = name
end
table.sort(EDIT_NAMES)

local function check_list(nodes, entities, what)
  assert(#nodes == #entities, what)
  for i, node in ipairs(nodes) do
    assert((node and node.entity) == entities[i], what)
  end
end

local function check_pose(node, entity)
  local global = model.pose_of(entity.GlobalTransform)
  local drawn = model.matrix_of(entity:ComputeWorldTransformMatrix())
  assert(model.same_pose(model.global(node), global), "global transform")
  assert(model.agree(model.drawn(node).matrix, drawn, 1e-8), "world matrix")
end

local function check_node(run, node)
  local entity, in_scene = node.entity, model.in_scene(node)
  assert(entity.LocalTransform == node.transform, "local transform")
  assert(entity.Name == node.name and entity.Parent == (node.parent and node.parent.entity))
  assert((entity:GetOrigin() ~= nil) == (node.origin ~= nil), "origin")
  check_pose(node, entity)
  check_list(node.children, entity.ChildEntities, "children")
  assert((entity.EntityPath ~= nil) == in_scene, "in the scene")
  assert(not in_scene or run.world:Find(entity.EntityPath) == entity, "path")
  local running = in_scene and model.enabled(node) and 1 or 0
  assert(not node.witness or node.witness.Running == running, "hooks")
  local tagged = {}
  for _, each in ipairs(model.subtree(node)) do
    tagged[#tagged + 1] = each.tagged and each or nil
  end
  check_list(tagged, entity:FindDescendantEntitiesWithTag("tag"), "tags")
end

local function take_step(run)
  local rng = run.rng
  run.edit = #run.nodes == 0 and "spawn" or rng:pick(EDIT_NAMES)
  edits[run.edit](run, #run.nodes > 0 and rng:pick(run.nodes))
  host.validate(run.world)
  if #run.nodes > 0 and rng:chance(0.5) then
    check_node(run, rng:pick(run.nodes))
  end
  if rng:chance(0.01) then
    assert(run.world:Stats().Entities == #run.nodes, "the count of entities")
    check_list(run.members, run.group, "the group")
    for _, node in ipairs(run.nodes) do
      check_node(run, node)
    end
  end
end

function tests.play(seed, steps)
  local world = sg.world { Interpolate = seed % 2 == 0 }
  local run = { world = world, rng = random.new(seed), group = world:Group(), members = {} }
  run.nodes, run.beacon = {}, { transform = sg.transform {} }
  function run.beacon:GetTransform()
    return self.transform
  end
  run.root = { is_root = true, enabled = true, children = {}, transform = sg.transform {} }
  run.root.entity = world:GetSimulationEntity()
  for step = 1, steps do
    local passed, message = xpcall(take_step, debug.traceback, run)
    if not passed then
      error(("seed %d, step %d, after %s: %s"):format(seed, step, run.edit, message), 0)
    end
  end
  world:Close()
end

function tests.agrees_with_the_model()
  for seed = 1, host.length(4, 500) do
    tests.play(seed, 2000)
  end
end

return tests
