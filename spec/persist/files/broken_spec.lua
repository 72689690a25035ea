local gltf = require("spec.persist.files.gltf")
local refusing = require("spec.support.refusing")

-- A file of ours whose one node has that record.
local function saved(record, shared)
  shared = shared or {}
  shared.version = shared.version or 1
  return { extras = { scenegraph = shared }, nodes = { { extras = { scenegraph = record } } } }
end

-- What the message must hold, and the file.
-- stylua: ignore
local CASES = {
  { "format version 4, newer than", saved({ id = 1 }, { version = 4 }) },
  { "nodes[0].extras.scenegraph: must be an object", saved(7) },
  { "nodes[0].extras.scenegraph: name must be a string", saved { name = "abc" } },
  { "nodes[0].extras.scenegraph: facing must be", saved { facing = "up" } },
  { "nodes[0].extras.scenegraph: affine must be true or false", saved { affine = 1 } },
  { "nodes[0].extras.scenegraph: baked is missing", saved { ["local"] = { scale = { 1, 1, 1 } } } },
  { "nodes[0].extras.scenegraph: no node", saved { origin = { entity = 4 } } },
  { "nodes[0].extras.scenegraph: origin closes a cycle",
    saved { id = 1, origin = { entity = 1 } } },
  { "nodes[2].extras.scenegraph: origin closes a cycle",
    { extras = { scenegraph = { version = 1 } }, nodes = {
    { extras = { scenegraph = { id = 1 } } }, { children = { 0 } },
    { children = { 1 }, extras = { scenegraph = { origin = { entity = 1 } } } } } } },
  { "a tag must be a string", saved({ tags = { ["$table"] = 0 } }, { tables = { { "a" } } }) },
  { "color must be an array", saved(
    { components = { { class = "light_component", fields = { Color = { ["$table"] = 0 } } } } },
    { tables = { { 1, 1, 1 } } }) },
  { "nodes[0].extras.scenegraph: data must be a table", saved { data = 5 } },
  { "no node of the scene has the id 9", saved { data = { a = { ["$entity"] = 9 } } } },
  { "there is no table 0", saved { data = { ["$table"] = 0 } } },
  { "there is no component 3", saved { id = 1, data = { { ["$component"] = { 1, 3 } } } } },
  { '"$code" is not a form of value', saved { data = { { ["$code"] = "os.exit()" } } } },
  { "must be an array of 3 numbers", saved { data = { { ["$vector3"] = { 1 } } } } },
  { "key is not null or NaN",
    saved { data = { ["$pairs"] = { { { ["$float"] = "7ff8000000000000" }, 1 } } } } },
  { "data must be a table", saved({ id = 1, data = { ["$table"] = 0 } },
    { tables = { { ["$entity"] = 1 } } }) },
  { "nodes[0].extras.scenegraph: a tag must be a string", saved { tags = { 1 } } },
  { '"world" is not a built-in class', saved { components = { { class = "world" } } } },
  { "records.light: intensity must be",
    saved { components = { { class = "light_component", fields = { Intensity = "high" } } } } },
  { "OnSimulate must be a function",
    saved { components = {
      { class = "a", extends = "component", fields = { OnSimulate = "os.exit()" } } } } },
  { "nodes[0].extras.scenegraph: cannot add a mesh_component",
    saved({ components = { { class = "mesh_component" }, { class = "mesh_component" } } },
    { simulation = { name = "Level", data = { level = 1 }, tags = { "night" },
      components = { { class = "a", extends = "component" } } } }) },
}

describe("Load refuses, leaving the world as it was,", function()
  for _, case in ipairs(CASES) do
    it("a file where " .. case[1], function()
      local world, folder, refuses = refusing()
      refuses(case[1], gltf.load(world, folder, case[2]))
    end)
  end
end)
