-- Whatever Save accepts must come back whole, also after the game has been patched.
local arena = require("spec.persist.snapshot.arena")
local market = require("spec.persist.snapshot.market")
local random = require("spec.support.random")
local rigs = require("spec.persist.snapshot.rigs")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local transcripts = require("spec.persist.migrate.transcripts")

local FRAMES = 100
local SEEDS = tonumber(os.getenv("REPLAY_SEEDS")) or 2

local function save(world)
  assert(world:Save("saves/slot.glb", { Resume = true, Write = market.write }))
  world:Close()
end

local function resume(options)
  options = options or {}
  options.Resume, options.Read, options.Classes =
    true, market.read, options.Classes or market.classes
  local world = scoped(sg.world())
  local model, message = world:Load("saves/slot.glb", options)
  return model and world, model and model.Problems or message
end

local function play(world, frames)
  for _ = 1, frames do
    market.frame(world)
  end
  return world
end

local function lines_of(text)
  local lines = {}
  for line in text:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

-- Saves and resumes at random frames, with `between` called in between, and checks each frame and
-- each drawn vertex against a straight run.
local function resume_at_random(seed, format, assert_alike, between)
  local straight, drawn, rng, world = {}, {}, random.new(seed), market.new(seed)
  for frame = 1, FRAMES do
    straight[frame] = market.frame(world, format)
    drawn[frame] = rng:chance(0.12) and market.drawn(world, format)
  end
  world:Close()
  assert.contains("Prop2", straight[FRAMES])

  world = market.new(seed)
  for frame = 1, FRAMES do
    local context = ("seed %d, frame %d"):format(seed, frame)
    assert_alike(straight[frame], market.frame(world, format), context)
    if drawn[frame] then
      save(world)
      between(rng)
      world = assert(resume())
      assert_alike(drawn[frame], market.drawn(world, format), context)
    end
  end
  world:Close()
end

describe("a game of objects, registered values and prefabs", function()
  it("matches the straight run, however it is rewound", function()
    for seed = 1, SEEDS do
      arena.rewind_at_random(seed, FRAMES, random.new(seed), function() end, market)
    end
  end)

  it("matches it bit for bit when it is saved and resumed", function()
    for seed = 1, SEEDS do
      resume_at_random(seed, " %a", assert.equal, function() end)
    end
  end)

  it("matches it when its model is exported in another order each time", function()
    -- A blend's clips are then summed in another order, which changes the last digits.
    local function assert_alike(expected, actual, context)
      local difference = transcripts.compare({ lines_of(expected) }, { lines_of(actual) })
      assert(not difference, difference and context .. ": " .. difference)
    end
    for seed = 1, SEEDS do
      resume_at_random(seed, " %.9f", assert_alike, function(rng)
        market.files["models/rig.gltf"] = rigs.export(market.design, rng)
      end)
    end
  end)
end)

describe("a saved game that outlives a patch", function()
  local function actors(world)
    return world:GetSimulationEntity():FindDescendantComponents(market.actor)
  end

  local function playing(seed)
    local world = play(market.new(seed), 30)
    local own = actors(world)[1]
    own.Playback = own.Model:Play("Clip2")
    own.Playback.Time = 0.4
    save(world)
  end

  it("cuts a playback's time to its clip's new length", function()
    for seed = 1, SEEDS do
      playing(seed)
      market.design.clips[2].seconds = 0.25
      market.files["models/rig.gltf"] = rigs.export(market.design, random.new(seed))
      local world = assert(resume())
      local playback = actors(world)[1].Playback
      assert.same({ "Clip2", 0.25 }, { playback.Clip.Name, playback.Time })
      play(world, 10):Close()
    end
  end)

  it("fails for a playback whose clip is gone, unless it may be partial", function()
    playing(1)
    market.design.clips[2].name = "Renamed"
    market.files["models/rig.gltf"] = rigs.export(market.design)
    local world, message = resume()
    assert.is_nil(world)
    assert.contains({ "Clip2", "Partial" }, message)
    local partial, problems = assert(resume { Partial = true })
    assert.contains("Clip2", table.concat(problems, "\n"))
    assert.is_nil(actors(partial)[1].Model:GetPlayback())
  end)

  it("gives a component what its class now requires, and begins what is new", function()
    for seed = 1, SEEDS do
      local world = play(market.new(seed), 30)
      local count, gold = #actors(world), actors(world)[1].Purse.Gold
      save(world)
      local began, started = 0, 0
      local health = sg.component:Extend("health", { Points = 10 })
      function health.OnBeginSimulation()
        began = began + 1
      end
      local patched = sg.component:Extend("person"):Extend("actor", {
        Requires = { sg.collider_component, health },
        Pockets = { "lint" },
        OnBell = market.actor.OnBell,
        OnBeginSimulation = error,
        OnSimulate = function()
          started = started + 1
        end,
      })
      world = assert(resume { Classes = { market.manager, patched } })
      local all = world:GetSimulationEntity():FindDescendantComponents(patched)
      assert.same({ count, count, count, gold }, { #all, began, started, all[1].Purse.Gold })
      assert.truthy(all[1].Entity:GetComponent(sg.collider_component))
      assert.same({ "lint" }, all[1].Pockets)
      world:Close()
    end
  end)

  it("fails for a subscription whose method is gone, unless it may be partial", function()
    save(play(market.new(1), 10))
    local classes = { market.manager, sg.component:Extend("actor") }
    local world, message = resume { Classes = classes }
    assert.is_nil(world)
    assert.contains({ "OnBell", "Partial" }, message)
    assert.truthy(resume { Classes = classes, Partial = true })
  end)
end)
