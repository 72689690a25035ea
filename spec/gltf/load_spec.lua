local gltf = require("spec.persist.files.gltf")
local host = require("spec.support.host")
local sg = require("scenegraph")
local temp = require("spec.support.temp")

local TURN_Z_45 = { 0, 0, math.sin(math.pi / 8), math.cos(math.pi / 8) }

describe("Load", function()
  local folder, world

  before_each(function()
    folder, world = temp.folder(), sg.world()
  end)

  after_each(function()
    world:Close()
    folder:remove()
  end)

  local function load(document, options)
    return assert(gltf.load(world, folder, document, options))
  end

  it("builds the hierarchy in the file's order, with its names", function()
    local model = load {
      scenes = { { nodes = { 3, 1 } } },
      nodes = {
        { name = "Cube.001", translation = { 1, 0, 0 } },
        { name = "Top", translation = { 10, 0, 0 }, scale = { 2, 2, 2 }, children = { 2, 0 } },
        { name = "a\0b" },
        {},
      },
    }
    local nodes = model.Nodes
    assert.same({ nodes[4], nodes[2] }, model.Entities)
    assert.same(model.Entities, world:GetSimulationEntity():GetEntities())
    assert.same({ nodes[3], nodes[1] }, nodes[2]:GetEntities())
    assert.equal(nodes[1], world:Find("Top.Cube\\.001"))
    assert.equal("a\0b", nodes[3].Name)
    assert.close({ 12, 0, 0 }, nodes[1].GlobalPosition)
    assert.same({}, model.Clips)
  end)

  it("goes under a Parent, in the scene or outside it", function()
    local document = { nodes = { { translation = { 1, 0, 0 } } } }
    for _, parent in ipairs { world:Spawn {}, world:entity {} } do
      parent:SetLocalPosition(5, 0, 0)
      local top = load(document, { Parent = parent }).Entities[1]
      assert.equal(parent, top.Parent)
      assert.close({ 6, 0, 0 }, top.GlobalPosition)
    end
  end)

  it("takes the default scene, the chosen one, the first, or every root", function()
    local nodes = { { name = "A" }, { name = "B", children = { 2 } }, { name = "C" } }
    local scenes = { { nodes = { 0 } }, { nodes = { 1 } } }
    local model = load { nodes = nodes, scenes = scenes, scene = 1 }
    assert.is_nil(model.Nodes[1])
    assert.equal("C", model.Nodes[3].Name)
    model = load({ nodes = nodes, scenes = scenes, scene = 1 }, { Scene = 1 })
    assert.equal("A", model.Entities[1].Name)
    assert.equal("A", load({ nodes = nodes, scenes = scenes }).Entities[1].Name)
    assert.equal(2, #load({ nodes = nodes }).Entities)
    assert.equal(2, #load({ nodes = nodes, scenes = {}, scene = 0 }).Entities)
    assert.same({}, load({}).Entities)
  end)

  it("gives dead handles for nodes destroyed before Nodes is read", function()
    local model = load { nodes = { { children = { 1 } }, {} } }
    model.Entities[1]:Destroy()
    world:Spawn {}
    assert.is_false(model.Nodes[2]:IsValid())
    assert.equal(model.Nodes, model.Nodes)
  end)

  describe("takes a file with", function()
    local TEXT = '{"asset":{"version":"2.0"},\n"nodes":[{"children":[1]},\n{"name":"N"}]}'
    local forms = {
      ["a byte-order mark"] = { "a.gltf", "\xef\xbb\xbf" .. TEXT },
      ["CRLF"] = { "a.gltf", (TEXT:gsub("\n", "\r\n")) },
      ["an upper-case extension"] = { "A.GLB", gltf.glb(TEXT) },
      ["binary content named .gltf"] = { "a.gltf", gltf.glb(TEXT) },
      ["text named .glb"] = { "a.glb", TEXT },
      ["a name that is not ASCII"] = { "größe 100%.gltf", TEXT },
      ["zeros for padding"] = { "a.glb", gltf.glb(TEXT .. ("\0"):rep(4 - #TEXT % 4)) },
      ["bytes after its end"] = { "a.glb", gltf.glb(TEXT) .. "\n" },
      ["1.0 for an index"] = { "a.gltf", (TEXT:gsub("%[1%]", "[1.0]")) },
      ["null for what is absent"] = { "a.gltf", (TEXT:gsub('"N"', '"N","mesh":null')) },
      ["an integer past 64 bits"] = {
        "a.gltf",
        (TEXT:gsub('"N"', '"N","translation":[100000000000000000000,0,0]')),
      },
      ["a later minor version"] = { "a.gltf", (TEXT:gsub("2%.0", "2.1")) },
      ["a number for its version"] = { "a.gltf", (TEXT:gsub('"2%.0"', "2.0")) },
    }
    for name, form in pairs(forms) do
      it(name, function()
        local model = assert(world:Load(folder:write(form[1], form[2])))
        assert.equal("N", model.Entities[1]:GetEntities()[1].Name)
      end)
    end
  end)

  it("normalises a quaternion of three digits", function()
    local node = load({ nodes = { { rotation = { 0, 0.707, 0, 0.707 } } } }).Nodes[1]
    assert.close({ 1, 0, 0 }, { node:TransformPoint(0, 0, 1) }, 1e-15)
  end)

  describe("keeps a node's matrix", function()
    local matrices = {
      mirrored = { 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1 },
      flat = { 0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 5, 6, 7, 1 },
      ["all zero"] = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 6, 7, 1 },
      sheared = { 1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1 },
      ["sheared and flat"] = { 1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 5, 6, 7, 1 },
    }
    for name, matrix in pairs(matrices) do
      it("that is " .. name, function()
        local child = { translation = { 1, 2, 3 }, rotation = TURN_Z_45 }
        local nodes = load({ nodes = { { matrix = matrix, children = { 1 } }, child } }).Nodes
        assert.close(matrix, nodes[1]:ComputeWorldTransformMatrix())
        assert.close({ 5, 6, 7 }, nodes[1].GlobalPosition)
        local expected = nodes[2].LocalTransform:ToMatrix() * sg.matrix(matrix)
        assert.close(expected, nodes[2]:ComputeWorldTransformMatrix())
        assert.equal(name:find("sheared") ~= nil, nodes[1].PostTransformMatrix ~= nil)
      end)
    end

    it("beside a translation, where the two do not conflict", function()
      local identity, moved = { sg.matrix():Unpack() }, { sg.matrix():Unpack() }
      moved[13] = 4
      local nodes = {
        { matrix = identity, translation = { 4, 0, 0 } },
        { matrix = moved, translation = { 0, 0, 0 } },
        { matrix = moved, translation = { 4, 0, 0 } },
      }
      for _, node in ipairs(load({ nodes = nodes }).Nodes) do
        assert.close({ 4, 0, 0 }, node.LocalPosition)
      end
    end)
  end)

  describe("sets Affine", function()
    local function is_affine(scale, rotation, clip)
      local nodes = { { scale = scale, children = { 1 } }, { children = { 2 } }, {} }
      nodes[3].rotation = rotation
      local model = load(clip and gltf.animated(nodes, { { clip } }) or { nodes = nodes })
      assert.is_false(model.Nodes[3].Affine)
      return model.Nodes[1].Affine
    end

    it("where a scale shears a turned descendant", function()
      assert.is_true(is_affine({ 2, 1, 1 }, TURN_Z_45))
      assert.is_true(is_affine({ 0, 1, 1 }, TURN_Z_45))
    end)

    it("where a clip could bring that about", function()
      assert.is_true(is_affine({ 2, 1, 1 }, nil, { 2, "rotation", { 0 }, TURN_Z_45 }))
      assert.is_true(is_affine(nil, TURN_Z_45, { 0, "scale", { 0 }, { 2, 1, 1 } }))
      assert.is_true(is_affine(nil, TURN_Z_45, { 0, "scale", { 0, 1 }, { 1, 1, 1, -1, 1, 1 } }))
    end)

    it("nowhere else", function()
      assert.is_false(is_affine({ 2, 1, 1 }, nil))
      assert.is_false(is_affine({ -2, 2, 2 }, TURN_Z_45))
      assert.is_false(is_affine({ 2, 2, 1 }, TURN_Z_45))
      assert.is_false(is_affine({ 1, 0.99999994, 1.0000001 }, TURN_Z_45))
      assert.is_false(is_affine(nil, TURN_Z_45, { 0, "scale", { 0, 1 }, { 1, 1, 1, 3, 3, 3 } }))
    end)
  end)

  it("makes cameras that face -Z", function()
    local nodes = load({
      nodes = { { camera = 0 }, { camera = 1 }, {} },
      cameras = {
        { type = "perspective", perspective = { yfov = 0.7, znear = 0.5, aspectRatio = 0 } },
        { type = "orthographic", orthographic = { xmag = 2, ymag = 3, znear = 0, zfar = 9 } },
      },
    }).Nodes
    local a, b =
      nodes[1]:GetComponent(sg.camera_component), nodes[2]:GetComponent(sg.camera_component)
    assert.same({ "perspective", 0.7, 0.5 }, { a.Type, a.YFov, a.ZNear, a.ZFar, a.AspectRatio })
    assert.same({ "orthographic", 2, 3, 0, 9 }, { b.Type, b.XMag, b.YMag, b.ZNear, b.ZFar })
    assert.same({ "-Z", "-Z", "+Z" }, { nodes[1].Facing, nodes[2].Facing, nodes[3].Facing })
  end)

  it("makes lights that face -Z", function()
    local document = { nodes = {}, extensionsRequired = { "KHR_lights_punctual" } }
    local lights = {
      { type = "directional", color = { 1, 0.5, 0 }, intensity = 3 },
      { type = "point", range = 8 },
      { type = "spot", spot = { innerConeAngle = 1, outerConeAngle = 1.5 } },
    }
    document.extensions = { KHR_lights_punctual = { lights = lights } }
    for i = 1, 3 do
      document.nodes[i] = { extensions = { KHR_lights_punctual = { light = i - 1 } } }
    end
    local nodes = load(document).Nodes
    local sun = nodes[1]:GetComponent(sg.directional_light_component)
    local bulb = nodes[2]:GetComponent(sg.sphere_light_component)
    local spot = nodes[3]:GetComponent(sg.spot_light_component)
    assert.same({ 0.5, 3, 8, 1 }, { sun.Color[2], sun.Intensity, bulb.Range, bulb.Intensity })
    assert.same({ 1, 1.5 }, { spot.InnerConeAngle, spot.OuterConeAngle })
    assert.close({ 0, 0, -1 }, { nodes[3]:GetForward() })
  end)

  it("takes the widest cone in float32, and a view of half a turn or more", function()
    local widest = string.unpack("f", string.pack("f", math.pi / 2))
    local cone = { innerConeAngle = widest, outerConeAngle = widest }
    local node = load({
      nodes = { { camera = 0, extensions = { KHR_lights_punctual = { light = 0 } } } },
      cameras = { { type = "perspective", perspective = { yfov = 37.8, znear = 1 } } },
      extensions = { KHR_lights_punctual = { lights = { { type = "spot", spot = cone } } } },
    }).Nodes[1]
    local spot = node:GetComponent(sg.spot_light_component)
    assert.same({ math.pi / 2, math.pi / 2 }, { spot.InnerConeAngle, spot.OuterConeAngle })
    assert.close(math.pi, node:GetComponent(sg.camera_component).YFov, 1e-5)
  end)

  it("makes meshes with bounds, without their buffers or extensions", function()
    local function mesh(...)
      local primitives = {}
      for i, accessor in ipairs { ... } do
        primitives[i] = { attributes = { POSITION = accessor } }
      end
      return { primitives = primitives }
    end
    local nodes = load({
      extensionsRequired = {
        "KHR_draco_mesh_compression",
        "EXT_meshopt_compression",
        "KHR_mesh_quantization",
        "KHR_texture_basisu",
        "KHR_materials_unlit",
        "EXT_lights_image_based",
        "FB_geometry_metadata",
        "MSFT_lod",
      },
      buffers = { { uri = "missing.bin", byteLength = 100 } },
      nodes = {
        { mesh = 0 },
        { mesh = 1 },
        { mesh = 2 },
        {
          mesh = 0,
          extensions = { EXT_mesh_gpu_instancing = { attributes = { TRANSLATION = 3 } } },
        },
        { mesh = 0 },
      },
      meshes = { mesh(0, 1), mesh(2), mesh(0, 3) },
      accessors = {
        { componentType = 5126, min = { -1, -2, 0 }, max = { 1, 2, 3 } },
        { componentType = 5126, min = { 0, 0, -5 }, max = { 4, 0, 0 } },
        { componentType = 5120, normalized = true, min = { -128, 0, 0 }, max = { 127, 0, 0 } },
        { componentType = 5126, type = "VEC3", count = 1 },
      },
    }).Nodes
    local meshes = {}
    for i, node in ipairs(nodes) do
      meshes[i] = node:GetComponent(sg.mesh_component)
    end
    assert.equal(folder:path("scene.gltf") .. "#/meshes/1", meshes[2].Mesh)
    assert.close({ -1, -2, -5 }, meshes[1].Bounds.Min)
    assert.close({ 4, 2, 3 }, meshes[1].Bounds.Max)
    assert.close({ -1, 0, 0 }, meshes[2].Bounds.Min)
    meshes[5].Bounds = nil
    assert.close({ 4, 2, 3 }, meshes[1].Bounds.Max)
    assert.is_nil(meshes[3].Bounds)
    assert.is_nil(meshes[4].Bounds)
  end)

  it("passes over a channel whose path an extension defines", function()
    local document = gltf.slider()
    local target = document.animations[1].channels[1].target
    target.path, target.extensions = "glow", { ACME_glow = { colour = 1 } }
    local model = load(document)
    model:Sample(1, 1)
    assert.close({ 0, 0, 0 }, model.Nodes[1].LocalPosition)
  end)

  it("puts a node's extras in its Data, and reads nothing into them", function()
    local extras =
      { hp = 3, on = false, loot = { 1.5, { ["$entity"] = 1 } }, scenegraph = { id = 1 } }
    local nodes = load({ nodes = { { extras = extras }, { extras = "note" }, {} } }).Nodes
    assert.same(extras, nodes[1].Data)
    assert.equal("integer", math.type(nodes[1].Data.hp))
    assert.same({ extras = "note" }, nodes[2].Data)
    assert.same({}, nodes[3].Data)
  end)

  it("keeps integers exact beside one that is past 64 bits", function()
    host.needs("integers")
    local numbers = "3,9223372036854775807,-9223372036854775808,"
      .. "9223372036854775808,-100000000000000000000,"
      .. '0.100000000000000000000,"100000000000000000000"'
    local data =
      load('{"asset":{"version":"2.0"},"nodes":[{"extras":[' .. numbers .. "]}]}").Nodes[1].Data
    assert.same(
      { 3, math.maxinteger, math.mininteger, 2 ^ 63, -1e20, 0.1, "100000000000000000000" },
      data
    )
    assert.same({ "integer", "integer" }, { math.type(data[1]), math.type(data[3]) })
  end)

  it("replaces half a surrogate pair", function()
    local name = [[\ud83d\uD83D\uDE00\ude00\\ud83d\"\ud83d]]
    local node = load('{"asset":{"version":"2.0"},"nodes":[{"name":"' .. name .. '"}]}').Nodes[1]
    assert.equal('\u{fffd}\u{1f600}\u{fffd}\\ud83d"\u{fffd}', node.Name)
  end)

  it("takes a chain 100,000 deep", function()
    local nodes = {}
    for i = 1, 100000 do
      nodes[i] = ('{"translation":[1,0,0],"children":[%s]}'):format(i < 100000 and i or "")
    end
    local model = load('{"asset":{"version":"2.0"},"nodes":[' .. table.concat(nodes, ",") .. "]}")
    assert.close({ 100000, 0, 0 }, model.Nodes[100000].GlobalPosition)
  end)

  it("raises for bad arguments", function()
    local file = folder:write("a.gltf", gltf.text {})
    local class = sg.component:Extend("door")
    local cases = {
      ["did you mean 'Parent'"] = { Parnet = 1 },
      ["Parent"] = { Parent = sg.world():Spawn {} },
      ["Scene must be"] = { Scene = 0 },
      ["Root must be"] = { Root = true },
      ["Classes[1] must be"] = { Classes = { "door" } },
      ["two classes named 'door'"] = { Classes = { class, sg.component:Extend("door") } },
    }
    for text, options in pairs(cases) do
      assert.raises(text, world.Load, world, file, options)
    end
    assert.raises("path must be", world.Load, world, nil)
    assert.raises("zero byte", world.Load, world, file .. "\0")
    world:Close()
    assert.raises("closed", world.Load, world, file)
  end)
end)
