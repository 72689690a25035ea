-- Chunks of a level come and go, and memory stays flat. SOAK=1 streams many more.
local builder = require("spec.api.meshes.builder")
local rig = require("spec.api.animation.rig")
local running = require("spec.support.running")
local sg = require("scenegraph")

local ROUNDS = (os.getenv("SOAK") or "") ~= "" and 3000 or 200

-- A floor of about `side` * `side` * 2 triangles, and a clip that lifts it.
local function make_chunk(side)
  local file, positions, indices = builder.new(), {}, {}
  for i = 0, side * side - 1 do
    table.move({ i % side, 0, math.floor(i / side) }, 1, 3, #positions + 1, positions)
    if i % side < side - 1 and i < side * (side - 1) then
      local quad = { i, i + side, i + 1, i + 1, i + side, i + side + 1 }
      table.move(quad, 1, 6, #indices + 1, indices)
    end
  end
  file:mesh({
    attributes = { POSITION = file:positions(positions) },
    indices = file:accessor(1, indices, "I2"),
  }, { name = "Floor" })
  file:add("animations", {
    channels = { { sampler = 0, target = { node = 0, path = "translation" } } },
    samplers = {
      { input = file:accessor(1, { 0, 1 }), output = file:accessor(3, { 0, 0, 0, 0, 1, 0 }) },
    },
  })
  return file:glb()
end

local CHUNK = make_chunk(40)

-- Every path is a chunk, so that no two loads share anything.
local function read()
  return CHUNK
end

local function collect_twice()
  collectgarbage()
  collectgarbage()
end

describe("a file's memory", function()
  local world

  local function load(name)
    return assert(world:Load(name or "chunk.glb", { Read = read, Colliders = true }))
  end

  local function bytes()
    collect_twice()
    return world:Stats().Bytes
  end

  -- What the world holds once its own arrays have grown.
  local function baseline()
    local model = load()
    model:Play(1)
    world:Tick()
    world:Snapshot()
    model.Entities[1]:Destroy()
    model = nil -- luacheck: ignore 311
    world:Tick()
    collect_twice()
    return bytes()
  end

  before_each(function()
    world = rig.stage()
  end)

  it("shows in Stats, and goes with its entities and its model, with no tick", function()
    local before, model = baseline(), load()
    assert(builder.mesh_of(model):GetGeometry())
    assert.is_true(bytes() > before + #CHUNK)
    model.Entities[1]:Destroy()
    assert.is_true(bytes() > before + #CHUNK)
    model = nil -- luacheck: ignore 311
    assert.is_true(bytes() < before + #CHUNK / 4)
  end)

  it("stays for a model with no entities, with its Read and its geometry's tables", function()
    local unread = assert(world:Load("unread.glb", {
      Read = function()
        return CHUNK
      end,
    }))
    local model = load()
    local geometry = builder.mesh_of(model):GetGeometry()
    model.Entities[1]:Destroy()
    unread.Entities[1]:Destroy()
    collect_twice()
    collect_twice()
    assert.equal(geometry, builder.mesh_of(model:Instantiate()):GetGeometry())
    assert.equal(1600, builder.mesh_of(unread:Instantiate()):GetGeometry()[1].Count)
  end)

  it("stays for a snapshot, and goes with it", function()
    local before = baseline()
    local geometry = builder.mesh_of(load()):GetGeometry()
    local snapshot = world:Snapshot()
    world:Find("Floor"):Destroy()
    collect_twice()
    world:Restore(snapshot)
    assert.equal(geometry, world:Find("Floor"):GetComponent(sg.mesh_component):GetGeometry())
    world:Find("Floor"):Destroy()
    snapshot = nil -- luacheck: ignore 311
    collect_twice()
    assert.is_true(bytes() < before + #CHUNK / 4)
  end)

  -- The collector runs at its own pace, as in a game.
  local function stream(each_round)
    local peaks, live = { 0, 0, 0 }, {}
    collect_twice()
    local start = collectgarbage("count") * 1024
    for round = 1, ROUNDS do
      local model = load("chunk" .. round .. ".glb")
      each_round(model, round)
      if live[round % 3] then
        live[round % 3]:Destroy()
      end
      live[round % 3] = model.Entities[1]
      local third = math.ceil(3 * round / ROUNDS)
      peaks[third] = math.max(peaks[third], world:Stats().Bytes + collectgarbage("count") * 1024)
    end
    -- Lua lets its heap grow to a few times what is live, and a chunk's memory may lag as much.
    assert.is_true(peaks[3] < 8 * start + 250 * #CHUNK, start .. ": " .. table.concat(peaks, " "))
    assert.is_true(bytes() < 80 * #CHUNK, "chunks are left")
    assert.is_true(collectgarbage("count") * 1024 < start + 20 * #CHUNK, "Lua values are left")
  end

  for _, mode in
    ipairs(_VERSION == "Lua 5.1" and { "incremental" } or { "incremental", "generational" })
  do
    it("is flat while chunks with colliders are streamed, and the collector is " .. mode, function()
      if _VERSION ~= "Lua 5.1" then
        local former = collectgarbage(mode)
        running.at_end(function()
          collectgarbage(former)
        end)
      end
      stream(function()
        assert(world:Raycast(5.2, 9, 5.3, 0, -1, 0))
      end)
    end)
  end

  it("is flat with geometry, clips, a ring of snapshots and saves too", function()
    local ring, saved = {}, nil
    stream(function(model, round)
      assert(builder.mesh_of(model):GetGeometry())
      model:Play(assert(model:AddClips("moves" .. round .. ".glb"))[1], { Loop = true })
      model.Clips[2]:AddEvent(0, "lift")
      world:Tick()
      ring[round % 4 + 1] = world:Snapshot(ring[round % 4 + 1])
      if round % 10 == 0 then
        assert(world:Save("game.glb", {
          Resume = true,
          Write = function(_, text)
            saved = text
          end,
        }))
        local resumed = sg.world()
        assert(resumed:Load("game.glb", {
          Resume = true,
          Read = function(path)
            return path == "game.glb" and saved or CHUNK
          end,
        }))
        resumed:Close()
      end
    end)
  end)
end)
