local sg = require("scenegraph")

return {
  calls = [[
skinned:GetGeometry(); skinned:GetJoints(); skinned:GetMorphWeights({})
skinned:SetMorphWeights({ 1 })
instanced:GetInstances(); world:PackSkin(arm); sg.GetExtras(rig); sg.GetExtras(skinned)
skinned:RemoveFromEntity(); set(skinned, "Mesh", "other"); world:Load("docs/arm.gltf")
]],
  extend = function(names)
    names.rig = assert(names.world:Load("docs/arm.gltf"))
    names.arm = names.rig.Nodes[1]
    names.skinned = names.arm:GetComponent(sg.mesh_component)
    names.instanced = names.rig.Nodes[4]:GetComponent(sg.mesh_component)
  end,
  objects = "",
}
