-- The mesh colliders of what has just been loaded.

local catalogue = require "scenegraph.files.catalogue"
local native = require "scenegraph.native"
local stored = require "scenegraph.runtime.stored"

local COLLIDER, MESH =
  catalogue.built_in("collider_component"), catalogue.built_in("mesh_component")

local colliders = {}

---Reads the triangles for those that the file itself holds, once their meshes have found theirs.
---@param job sg.Job
function colliders.read(job)
  for _, holder in ipairs(job.source.saved and job.holders or {}) do
    native.read_triangles(holder.entity)
  end
end

---Gives one to each mesh in the subtree that has no collider.
---@param job sg.Job
---@param top sg.Entity
function colliders.add(job, top)
  for _, entity in ipairs(top:FindDescendantEntitiesWithComponent(MESH)) do
    if not entity:GetComponent(COLLIDER) then
      stored.attach(job.arrival, entity, { COLLIDER { Shape = "mesh" } })
    end
  end
end

return colliders
