-- What the page needs to draw a mesh. Vertices and images are blobs, each sent once.

local native = require "scenegraph.cli.native"
local text = require "scenegraph.cli.text"

local MOST_BYTES = 48e6
local TOO_LARGE = "Meshes past the first 48 MB are drawn as boxes."
local ARRAYS = { "Positions", "Normals", "UVs", "Colors", "Weights", "Joints", "Indices" }

---@class sg.cli.Drawing
---@field outline table? For the page. Nil while its skin cannot be worked out.
---@field mesh sg.MeshComponent
---@field geometry table[]
---@field morphs boolean

---@class sg.cli.Meshes
---@field numbers table<string, integer> Of the blobs, by their bytes.
---@field count integer
---@field room number In bytes.
---@field unsent string[]
---@field encoded table<table, table[]|false> By geometry. False if it did not fit.
---@field has_matrices boolean The render matrices were refreshed for this frame.
---@field problem string? Why some mesh is drawn as a box.
local Meshes = {}
Meshes.__index = Meshes

---@param bytes string?
---@return integer? number
function Meshes:blob(bytes)
  if bytes and not self.numbers[bytes] then
    self.numbers[bytes], self.count, self.room = self.count, self.count + 1, self.room - #bytes
    self.unsent[#self.unsent + 1] = '"' .. native.base64(bytes) .. '"'
  end
  return bytes and self.numbers[bytes]
end

---Ends a frame.
---@return string list Its new blobs, with commas between.
function Meshes:take_blobs()
  local list = table.concat(self.unsent, ",\n")
  self.unsent, self.has_matrices = {}, false
  return list
end

---@param geometry table[]
---@param blob fun(bytes: string?): integer?
---@return table[]
local function outline(geometry, blob)
  local primitives = {}
  for place, primitive in ipairs(geometry) do
    local material, targets = primitive.Material, {}
    for number, target in ipairs(primitive.Targets or {}) do
      targets[number] = { positions = blob(target.Positions), normals = blob(target.Normals) }
    end
    local color = material.Color
    primitives[place] = {
      targets = targets,
      color = { color[1], color[2], color[3], color[4] or 1 },
      doubleSided = material.DoubleSided,
      alphaMode = material.AlphaMode:upper(),
      alphaCutoff = material.AlphaCutoff,
      image = blob(material.Image),
    }
    for _, name in ipairs(ARRAYS) do
      primitives[place][name:lower()] = blob(primitive[name])
    end
  end
  return primitives
end

---@param geometry table[]
---@return table[]|false primitives
function Meshes:encode(geometry)
  local needed, counted = 0, {}
  outline(geometry, function(bytes)
    if bytes and not self.numbers[bytes] and not counted[bytes] then
      needed, counted[bytes] = needed + #bytes, true
    end
  end)
  if needed > self.room then
    self.problem = self.problem or TOO_LARGE
    return false
  end
  return outline(geometry, function(bytes)
    return self:blob(bytes)
  end)
end

---@param entity sg.Entity
---@param joints sg.Entity[]
---@return string? skin
---@return string? drawn The joints' render matrices. Nil if one of them cannot be inverted.
local function pack_skin(entity, joints)
  local ok, skin, drawn = pcall(function()
    for _, joint in ipairs(joints) do
      assert(joint:GetLocalToWorld():Invert())
    end
    return entity.World:PackSkin(entity), entity.World:PackLocalToWorld(joints)
  end)
  return ok and skin or nil, drawn
end

---A skin's matrices are its joints' times their inverse binds, so from both at any one moment the
---page can work out the binds. The scene's own render matrices serve, if it keeps any.
---@param entity sg.Entity
---@param joints sg.Entity[]
---@return table? outline
function Meshes:encode_skin(entity, joints)
  local skin, drawn = pack_skin(entity, joints)
  if not skin and not self.has_matrices then
    self.has_matrices = true
    entity.World:UpdateLocalToWorld {
      Center = joints[1] and joints[1]:IsValid() and joints[1] or nil,
    }
    skin, drawn = pack_skin(entity, joints)
  end
  if not skin then
    return nil
  end
  local ids = {}
  for place, joint in ipairs(joints) do
    ids[place] = joint.Id
  end
  return { joints = ids, skin = self:blob(skin), drawn = self:blob(drawn) }
end

---@param mesh sg.MeshComponent
---@param last sg.cli.Drawing? It is given back if it still holds.
---@return sg.cli.Drawing? drawing Nil for a mesh that is only a box.
function Meshes:drawing(mesh, last)
  local geometry, problem = mesh:GetGeometry()
  if not geometry then
    local is_from_file = type(mesh.Mesh) == "string" and mesh.Mesh:find("#/meshes/%d+$")
    self.problem = self.problem
      or is_from_file and ("A mesh is drawn as its box: %s"):format(text.escape(tostring(problem)))
      or nil
    return nil
  elseif last and last.mesh == mesh and last.geometry == geometry and last.outline then
    return last
  elseif self.encoded[geometry] == nil then
    self.encoded[geometry] = self:encode(geometry)
  end
  local joints, instances = mesh:GetJoints() or {}, mesh:GetInstances()
  if not self.encoded[geometry] or not geometry[1] then
    return nil
  elseif (joints[1] or instances) and self.room < #(instances or "") then
    self.problem = self.problem or TOO_LARGE
    return nil
  end
  local drawn = not joints[1] and {} or self:encode_skin(mesh.Entity, joints)
  if drawn then
    drawn.primitives, drawn.instances = self.encoded[geometry], self:blob(instances)
  end
  return {
    outline = drawn,
    mesh = mesh,
    geometry = geometry,
    morphs = #(mesh:GetMorphWeights() or {}) > 0,
  }
end

---@return sg.cli.Meshes
return function()
  return setmetatable({
    numbers = {},
    count = 0,
    room = MOST_BYTES,
    unsent = {},
    encoded = setmetatable({}, { __mode = "k" }),
    has_matrices = false,
  }, Meshes)
end
