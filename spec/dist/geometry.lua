-- Prints a checksum of the geometry of each glTF file that is named. It needs nothing but Lua.
local sg = require("scenegraph")

for _, path in ipairs(arg) do
  local world, length, sum = sg.world(), 0, 0
  local holder = world:Spawn {}
  assert(world:Load(path, { Parent = holder }))
  for _, mesh in ipairs(holder:FindDescendantComponents(sg.mesh_component)) do
    for _, primitive in ipairs(assert(mesh:GetGeometry())) do
      local bytes = primitive.Positions .. (primitive.Indices or "")
      length = length + #bytes
      for i = 1, #bytes do
        sum = (sum * 31 + bytes:byte(i)) % 1000000007
      end
    end
  end
  assert(length > 0, path .. " has no geometry")
  print(length, sum)
end
