-- Clips that move a node's visibility, a camera's lens and a light.
local builder = require("spec.api.meshes.builder")
local gltf = require("spec.persist.files.gltf")
local rig = require("spec.api.animation.rig")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local LIGHT = "/extensions/KHR_lights_punctual/lights/0/"

local function visibility(node)
  return "/nodes/" .. node .. "/extensions/KHR_node_visibility/visible"
end

-- Gun > Flash, which has a mesh and a spot light and is hidden, and Eye, which has a camera. A clip
-- is a list of { pointer, the values at the times 0 and 1 }.
local function stage(...)
  local world, _, folder = rig.stage()
  local file = builder.new()
  local lamp =
    { type = "spot", intensity = 40, spot = { innerConeAngle = 0.1, outerConeAngle = 0.2 } }
  file:add("nodes", { name = "Gun", children = { 1 } })
  file:mesh(nil, {
    name = "Flash",
    extensions = { KHR_lights_punctual = { light = 0 }, KHR_node_visibility = { visible = false } },
  })
  file:add("nodes", { name = "Eye", camera = 0 })
  file:add("cameras", { type = "perspective", perspective = { yfov = 1, znear = 1, zfar = 2 } })
  file.document.extensions = { KHR_lights_punctual = { lights = { lamp } } }
  for _, clip in ipairs { ... } do
    local animation = { channels = {}, samplers = {} }
    for i, channel in ipairs(clip) do
      local pointer, values = channel[1], channel[2]
      local extensions = { KHR_animation_pointer = { pointer = pointer } }
      animation.channels[i] =
        { sampler = i - 1, target = { path = "pointer", extensions = extensions } }
      animation.samplers[i] = {
        input = file:accessor(1, { 0, 1 }),
        output = file:accessor(
          #values == 6 and 3 or 1,
          values,
          pointer:find("visible") and "I1" or "f"
        ),
      }
    end
    file:add("animations", animation)
  end
  return assert(gltf.load(world, folder, file:glb())), world, folder
end

local function light_of(model)
  return model.Nodes[2]:GetComponent(sg.light_component)
end

local function camera_of(model)
  return model.Nodes[3]:GetComponent(sg.camera_component)
end

local function flash(model)
  return { builder.mesh_of(model, 2).Visible, light_of(model).Intensity }
end

local SHOW_FLASH, HIDE_GUN = { { visibility(1), { 0, 255 } } }, { { visibility(0), { 1, 0 } } }

describe("a clip", function()
  it("shows a flash, narrows a lens and brightens a lamp in a sample file", function()
    local model = assert(rig.stage():Load(shared.path("inputs/pointers.gltf")))
    model:Sample("A", 1)
    local function part(node, class)
      return model.Nodes[node]:GetComponent(class)
    end
    assert.is_true(part(1, sg.mesh_component).Visible)
    assert.same({ 40, 0.5, 50 }, {
      part(1, sg.light_component).Intensity,
      part(2, sg.camera_component).YFov,
      part(3, sg.light_component).Intensity,
    })
  end)

  it("shows a node only at its key, and only while nothing above hides it", function()
    local model = stage(SHOW_FLASH, HIDE_GUN)
    local steps = {
      { 1, 0.9, false },
      { 1, 1, true },
      { 2, 1, false },
      { 1, 0, false },
      { 2, 0, false },
      { 2, 1, false },
      { 1, 1, false },
      { 2, 0, true },
    }
    for number, step in ipairs(steps) do
      model:Sample(step[1], step[2])
      assert.same({ step[3], step[3] and 40 or 0 }, flash(model), "step " .. number)
    end
    assert.same({ false, 0 }, flash(model:Instantiate()))
  end)

  it("keeps the intensity of a hidden light for when it shows", function()
    local model = stage(SHOW_FLASH, { { LIGHT .. "intensity", { 0, 10 } } })
    model:Sample(2, 0.5)
    assert.same({ false, 0 }, flash(model))
    model:Sample(1, 1)
    assert.same({ true, 5 }, flash(model))
    light_of(model).Intensity = 7
    model:Sample(1, 0)
    model:Sample(1, 1)
    assert.same({ true, 7 }, flash(model))
  end)

  it("moves a colour, a range, a cone and both planes, however far they jump", function()
    local model = stage {
      { LIGHT .. "color", { 1, 1, 1, 0.5, 0, -1 } },
      { LIGHT .. "range", { 1, 9 } },
      { LIGHT .. "spot/innerConeAngle", { 0.125, 1 } },
      { LIGHT .. "spot/outerConeAngle", { 0.25, 9 } },
      { "/cameras/0/perspective/znear", { 1, 10 } },
      { "/cameras/0/perspective/zfar", { 2, 15 } },
      { "/cameras/0/perspective/aspectRatio", { 1, 2 } },
    }
    local light, camera = light_of(model), camera_of(model)
    local function limits()
      return { light.InnerConeAngle, light.OuterConeAngle, camera.ZNear, camera.ZFar }
    end
    model:Sample(1, 1)
    assert.close({ 0.5, 0, 0 }, { light.Color[1], light.Color[2], light.Color[3] })
    assert.same({ 9, 2 }, { light.Range, camera.AspectRatio })
    assert.close({ 1, math.pi / 2, 10, 15 }, limits())
    model:Sample(1, 0)
    assert.close({ 0.125, 0.25, 1, 2 }, limits())
  end)

  it("fades a lens from where it is, and back to the file's", function()
    local model, world = stage({ { "/cameras/0/perspective/yfov", { 2, 2 } } }, SHOW_FLASH)
    camera_of(model).YFov = 0.5
    model:Play(1, { Fade = 1, Loop = true })
    world:Tick(0.5)
    assert.close(1.25, camera_of(model).YFov)
    model:Play(2)
    world:Tick(1)
    assert.same({ 1, { true, 40 } }, { camera_of(model).YFov, flash(model) })
  end)

  it("goes on without a camera or a light that was removed", function()
    local model, world = stage {
      { "/cameras/0/perspective/yfov", { 1, 2 } },
      { LIGHT .. "intensity", { 0, 10 } },
      SHOW_FLASH[1],
    }
    camera_of(model):RemoveFromEntity()
    light_of(model):RemoveFromEntity()
    model:Play(1, { Fade = 0.1 })
    world:Tick(1)
    assert.same({ true }, { builder.mesh_of(model, 2).Visible, camera_of(model), light_of(model) })
  end)

  it("tells watchers of what it changes, and only of that", function()
    local model, world = stage { SHOW_FLASH[1], { "/cameras/0/perspective/yfov", { 1, 1 } } }
    local watcher = world:Watch()
    model:Play(1)
    watcher:Poll()
    world:Tick(0.5)
    assert.same({}, (select(4, watcher:Poll())))
    world:Tick(0.5)
    assert.same({ model.Nodes[2] }, (select(4, watcher:Poll())))
  end)

  it("is rewound and saved with what it has hidden", function()
    local model, world, folder = stage(SHOW_FLASH, HIDE_GUN, { { LIGHT .. "intensity", { 3, 3 } } })
    for clip = 1, 3 do
      model:Sample(clip, 1)
    end
    local snapshot, resumed = world:Snapshot(), rig.stage()
    assert(world:Save(folder:path("game.glb"), { Resume = true }))
    assert(resumed:Load(folder:path("game.glb"), { Resume = true }))
    model:Sample(1, 0)
    world:Restore(snapshot)
    for _, copy in ipairs { model, resumed:Find("Gun"):GetModel() } do
      assert.same({ false, 0 }, flash(copy))
      copy:Sample(2, 0)
      assert.same({ true, 3 }, flash(copy))
    end
  end)

  it("that was added moves the lights of the nodes with the same names", function()
    local model, _, folder = stage()
    local _, _, other = stage { SHOW_FLASH[1], { LIGHT .. "intensity", { 0, 8 } } }
    model:Sample(assert(model:AddClips(folder:write("more.glb", other:read("scene.gltf"))))[1], 1)
    assert.same({ true, 8 }, flash(model))
  end)
end)
