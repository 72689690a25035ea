-- Feeds a scene to native/memory.c, which prints the figures itself.

local scenes = require("scenes")

local jobs = {}

---@param scene bench.Scene
local function feed(program, scene)
  local pipe = assert(io.popen(program, "w"))
  pipe:write(#scene.parents, "\n")
  for i, parent in ipairs(scene.parents) do
    pipe:write(parent, " ", scene.names[i] or "", "\n")
  end
  assert(pipe:close())
  return {}
end

function jobs.unnamed(_, shape, size, program)
  return feed(program, scenes.make(shape, size))
end

function jobs.named(_, shape, size, program)
  return feed(program, scenes.named(shape, size))
end

return jobs
