local json = require("dkjson")
local random = require("spec.support.random")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local TRIALS = 12

-- three.js keeps keys in float32, and takes the chord for the arc where a turn is small.
local TOLERANCE = 1e-4

-- `arrange` starts something on a new model, and returns the same as actions of three.js.
local function check(names, arrange)
  local world, rng, cases, models = scoped(sg.world()), random.new(13), {}, {}
  for _, name in ipairs(names) do
    for _ = 1, TRIALS do
      local model = assert(world:Load(shared.path(name)))
      models[#models + 1] = model
      cases[#models] = { path = shared.path(name), actions = arrange(model, rng) }
    end
  end
  world:Tick(0)
  local file = scoped(temp.folder()):write("cases.json", json.encode(cases))
  local results = assert(json.decode(shell.output { "node", "spec/npm/blend_clips.mjs", file }))
  assert.equal(#models, #results)
  for place, model in ipairs(models) do
    for node, entity in ipairs(model.Nodes) do
      local context = ("%s, node %d"):format(json.encode(cases[place]), node - 1)
      assert.close(results[place][node], entity.LocalTransform, TOLERANCE, context)
    end
  end
end

local function blend(model, rng, count)
  local weights, sum, phase, actions = rng:numbers(count, 0.05, 1), 0, rng:number(), {}
  for clip = 1, count do
    sum = sum + weights[clip]
  end
  local playback = model:Blend(weights)
  playback.Time = phase * playback.Clip.Duration
  for clip = 1, count do
    local time = phase * model.Clips[clip].Duration
    actions[clip] = { clip = clip - 1, time = time, weight = weights[clip] / sum }
  end
  return actions
end

local function layer(model, rng, clip, options)
  local playback = model:Play(clip, options)
  playback.Time = rng:number() * playback.Clip.Duration
  return { clip = clip - 1, time = playback.Time, weight = playback.Weight }
end

local FOXES = { "gltf/Fox.glb", "exported/Fox.quantize.glb", "exported/Fox.optimize.glb" }

describe("three.js poses real files as we do", function()
  it("in a blend of two clips, or of three", function()
    check(FOXES, function(model, rng)
      return blend(model, rng, rng:integer(2, 3))
    end)
  end)

  it("in a blend of clips that move different parts, along every kind of curve", function()
    check({ "gltf/InterpolationTest.glb" }, function(model, rng)
      return blend(model, rng, #model.Clips)
    end)
  end)

  it("with a layer over a clip", function()
    check(FOXES, function(model, rng)
      local below = layer(model, rng, 2)
      local above = layer(model, rng, 3, { Layer = 2, Weight = rng:number() })
      below.weight = 1 - above.weight
      return { below, above }
    end)
  end)

  it("with an additive layer over a blend", function()
    check(FOXES, function(model, rng)
      local actions = blend(model, rng, 3)
      local options = { Layer = 2, Additive = true, Weight = rng:number() }
      actions[4] = layer(model, rng, rng:integer(1, 3), options)
      actions[4].additive = true
      return actions
    end)
  end)
end)
