-- `scenegraph tree --json`. The list is flat, because few JSON readers take deep nesting.

local compat = require "scenegraph.compat"
local entities = require "scenegraph.cli.entities"
local json = require "scenegraph.cli.json"
local text = require "scenegraph.cli.text"
local walk = require "scenegraph.cli.tree.walk"

local TRANSFORM = '{"translation":%s,"rotation":%s,"scale":%s}'
local ENTITY = '{"id":%d,"name":%s,%s"path":%s,"parent":%s,"depth":%d,"enabled":%s,"affine":%s,'
  .. '"origin":%s,"components":%s,"tags":%s,"local":%s,"global":%s}'

---@param transform sg.Transform
---@return string
local function encode_transform(transform)
  local x, y, z, qx, qy, qz, qw, sx, sy, sz = transform:Unpack()
  return TRANSFORM:format(json { x, y, z }, json { qx, qy, qz, qw }, json { sx, sy, sz })
end

---Bytes that are not UTF-8 become U+FFFD.
---@param bytes string
---@return string
local function as_utf8(bytes)
  return text.rewrite(bytes, function() end, function()
    return "\xEF\xBF\xBD"
  end)
end

---@param names string[]
---@return string
local function encode_names(names)
  for index, name in ipairs(names) do
    names[index] = as_utf8(name)
  end
  return json(names)
end

---A member with the exact bytes of a name that a JSON string cannot hold.
---@param name string
---@return string
local function name_hex(name)
  if compat.utf8.len(name) then
    return ""
  end
  local hex = name:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end)
  return '"name_hex":"' .. hex .. '",'
end

---@param node sg.cli.Node
---@return string
local function encode_node(node)
  local entity = node.entity
  local has_origin, followed = entities.origin(entity)
  return ENTITY:format(
    entity.Id,
    json(as_utf8(entity.Name)),
    name_hex(entity.Name),
    json(node.path and compat.utf8.len(node.path) and node.path or nil),
    json(node.depth > 1 and node.parent.entity.Id or nil),
    node.depth,
    entity.Enabled,
    entity.Affine,
    json(followed and followed.Id or has_origin and "object" or nil),
    encode_names(entities.class_names(entity:GetComponents())),
    encode_names(entity:GetTags()),
    encode_transform(entity:GetLocalTransform()),
    encode_transform(entity:GetGlobalTransform())
  )
end

---@param world sg.World
---@param write sg.cli.Write
return function(world, write)
  local nodes = walk(world)
  local time, detached = json(world.Time), world:Stats().Detached
  write(('{"time":%s,"detached":%d,"entities":['):format(time, detached))
  for index, node in ipairs(nodes) do
    write(index > 1 and ",\n" or "\n", encode_node(node))
  end
  write("\n]}\n")
end
