-- The scene in depth-first order, in linear time however deep or wide it is.

local entities = require "scenegraph.cli.entities"

local LONGEST_PATH = 1024

---@class sg.cli.Node
---@field entity sg.Entity
---@field parent sg.cli.Node
---@field depth integer 1 at the top level.
---@field path string? Nil when it is longer than LONGEST_PATH bytes.
---@field last_child sg.cli.Node?
---@field name_step (fun(name: string): string)?

---@param world sg.World
---@return sg.cli.Node[] nodes
---@return table<sg.Entity, sg.cli.Node> by_entity
return function(world)
  world:Update()
  local root = world:GetSimulationEntity()
  local nodes, by_entity = {}, { [root] = { entity = root, depth = 0, path = "" } }
  for entity in root:Descendants() do
    local parent = by_entity[entity:GetParent()]
    local node = { entity = entity, parent = parent, depth = parent.depth + 1 }
    if parent.path then
      parent.name_step = parent.name_step or entities.step_namer()
      local path = parent.path .. (parent.depth > 0 and "." or "") .. parent.name_step(entity.Name)
      node.path = #path <= LONGEST_PATH and path or nil
    end
    parent.last_child = node
    by_entity[entity] = node
    nodes[#nodes + 1] = node
  end
  return nodes, by_entity
end
