---@meta _
-- # Meshes and skins
-- What a renderer needs of a mesh from a file. Strings hold tightly packed numbers in the machine's
-- byte order, ready for a vertex buffer. The examples load `arm.gltf`, whose first node is a skinned
-- and morphed arm, and whose fourth is a fence of three instances.

---@class sg.MeshComponent
local Mesh = {}

---Its primitives, read on first use. Every copy of a model gives the same tables. It gives nil and
---a message if they cannot be read, as when the file has changed since `Load`.
---```lua
---local model = assert(world:Load("arm.gltf"))
---local primitive = model.Nodes[1]:GetComponent(sg.mesh_component):GetGeometry()[1]
---print(primitive.Count, #primitive.Indices, primitive.Material.Name) --> 6 48 Skin
---```
---@return sg.Primitive[]?
---@return string? message
function Mesh:GetGeometry() end

---The joints of its skin, in a new list. A copy of a model has its own joints. A joint that has
---been destroyed keeps its place in the list, and is not valid.
---```lua
---local model = assert(world:Load("arm.gltf"))
---print(model.Nodes[1]:GetComponent(sg.mesh_component):GetJoints()[2].Name) --> Elbow
---```
---@return sg.Entity[]
function Mesh:GetJoints() end

---The weight of each morph target, as clips or `SetMorphWeights` have left it.
---```lua
---local model = assert(world:Load("arm.gltf"))
---print(model.Nodes[1]:GetComponent(sg.mesh_component):GetMorphWeights()[1]) --> 0.5
---```
---@param out? number[] An array to empty and fill, in place of a new one.
---@return number[]
function Mesh:GetMorphWeights(out) end

---Sets the weights of all its morph targets.
---```lua
---local model = assert(world:Load("arm.gltf"))
---model.Nodes[1]:GetComponent(sg.mesh_component):SetMorphWeights{ 1 }
---```
---@param list number[] One for each morph target.
function Mesh:SetMorphWeights(list) end

---The matrices of its GPU instances, sixteen floats each, in the entity's space. It gives nil if
---there are none, and a message too if they could not be read.
---```lua
---local model = assert(world:Load("arm.gltf"))
---print(#model.Nodes[4]:GetComponent(sg.mesh_component):GetInstances()) --> 192
---```
---@return string?
---@return string? message
function Mesh:GetInstances() end

---A list of triangles. What the file lacks is nil.
---```lua
---local model = assert(world:Load("arm.gltf"))
---local primitive = model.Nodes[1]:GetComponent(sg.mesh_component):GetGeometry()[1]
---print(#primitive.Positions, #primitive.Targets, primitive.UVs) --> 72 1 nil
---```
---@class sg.Primitive
---@field Count integer The number of vertices.
---@field Positions string Three floats a vertex.
---@field Normals string? Three floats a vertex.
---@field UVs string? Two floats a vertex, into the material's image.
---@field Colors string? Four floats a vertex: red, green, blue and alpha.
---@field Joints string? Four uint16 a vertex: places in `GetJoints`, from 0.
---@field Weights string? Four floats a vertex, which add up to 1.
---@field Indices string Three uint32 a triangle, from 0.
---@field Targets { Positions: string?, Normals: string? }[]? What each morph adds at a weight of 1.
---@field Material sg.Material The file's, or else glTF's default.

---What is needed to draw a surface in its base colour.
---```lua
---local model = assert(world:Load("arm.gltf"))
---local primitive = model.Nodes[1]:GetComponent(sg.mesh_component):GetGeometry()[1]
---print(primitive.Material.DoubleSided, primitive.Material.AlphaMode) --> true OPAQUE
---```
---@class sg.Material
---@field Name string? The file's name for it.
---@field Index integer? Its place in the file's `materials`, from 0.
---@field Color number[] Red, green, blue and alpha.
---@field DoubleSided boolean Whether back faces are drawn.
---@field AlphaMode "OPAQUE"|"MASK"|"BLEND" What alpha does.
---@field AlphaCutoff number With `"MASK"`, the least alpha that is drawn.
---@field Image string? The bytes of the base colour's PNG or JPEG, or else WebP, AVIF, KTX2 or DDS.

---@class sg.World
local World = {}

---The skinning matrices of the entity's mesh, sixteen floats for each joint, in the pose of the
---last `UpdateLocalToWorld`. The entity's own transform plays no part.
---```lua
---local model = assert(world:Load("arm.gltf"))
---world:UpdateLocalToWorld()
---print(#world:PackSkin(model.Nodes[1])) --> 128
---```
---@param entity sg.Entity
---@return string
function World:PackSkin(entity) end

---@class sg
local sg = {}

---A new copy of the `extras` that the file gives it, or nil. For a model, those are the scene's.
---```lua
---local model = assert(world:Load("arm.gltf"))
---print(sg.GetExtras(model).music) --> waltz
---```
---@param x sg.Model|sg.Clip|sg.MeshComponent|sg.CameraComponent|sg.LightComponent
---@return any
function sg.GetExtras(x) end
