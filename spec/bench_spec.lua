-- The parts of the benchmark that decide what is measured and how it is judged. Nothing is timed.

describe("the benchmark", function()
  local scenes, plan, report

  setup(function()
    local path = package.path
    package.path = require("spec.support.shell").root .. "/scripts/bench/?.lua;" .. path
    scenes, plan, report = require("scenes"), require("churn_plan"), require("report")
    package.path = path
  end)

  local function reachable(scene)
    local children, list = scenes.children(scene), { 0 }
    for _, i in ipairs(list) do
      table.move(children[i] or {}, 1, #(children[i] or {}), #list + 1, list)
    end
    return #list - 1
  end

  it("builds the forest with 1,008 trees and three children to a parent", function()
    local forest = scenes.make("forest", 100000)
    assert.equal(1008, #forest.tops)
    assert.same({ 0, 1, 1, 1, 2 }, { table.unpack(forest.parents, 1008, 1012) })
  end)

  it("hangs every entity of every scene from the root", function()
    for shape, tops in pairs { forest = 20, random = 20, skeletons = 20, wide = 1, chain = 1 } do
      local scene = scenes.make(shape, 2000)
      assert.same({ tops, 2000 }, { #scene.tops, reachable(scene) }, shape)
    end
  end)

  it("churns 1% a frame and keeps the population", function()
    local frames, result = plan(scenes.make("forest", 2000), 50)
    for _, frame in ipairs(frames) do
      assert.same({ 20, 20 }, { #frame.spawn / 2, #frame.reparent / 2 })
    end
    assert.equal(2000, reachable(result))
  end)

  it("counts as level only what is within the noise of a base that it need not beat", function()
    local function verdict(must, ours)
      local row = { work = "", against = "", kind = "faster", must = must }
      row.ours, row.other = { name = "time" }, { name = "time", who = "base" }
      return table.remove(report.cells(row, { time = ours }, { time = 100 }))
    end
    assert.same({ "met", "level", "MISSED" }, { verdict(1, 100), verdict(1, 104), verdict(1, 106) })
    assert.equal("MISSED", verdict(5, 21))
  end)

  it("says what to do about a base that is not in the clone", function()
    local shell = require("spec.support.shell")
    local result = shell.run("make bench-base BASE=0000000", { env = { MAKEFLAGS = false } })
    assert.equal(2, result.status)
    assert.contains({ "BASE=0000000 is not a commit", "git fetch --unshallow" }, result.stderr)
  end)

  it("judges a row in the direction of its kind", function()
    local function verdict(kind, must, aim, ours, other)
      local figure = { name = "time" }
      local row = { work = "", against = "", kind = kind, must = must, aim = aim }
      row.ours, row.other = figure, figure
      return table.remove(report.cells(row, { time = ours }, other))
    end
    assert.equal("MISSED", verdict("faster", 2, 4, 1, { time = 1.9 }))
    assert.equal("met", verdict("faster", 2, 4, 1, { time = 2 }))
    assert.equal("aim met", verdict("faster", 2, 4, 1, { time = 4 }))
    assert.equal("peer wins", verdict("faster", nil, nil, 1, { time = 0.9 }))
    assert.equal("MISSED", verdict("within", 4, 2, 4.1, { time = 1 }))
    assert.equal("aim met", verdict("within", 4, 2, 2, { time = 1 }))
    assert.equal("MISSED", verdict("bytes", 256, 224, 200, { time = 257 }))
    assert.equal("met", verdict("bytes", 0, nil, 0, { time = 0 }))
    assert.equal("skipped", verdict("faster", 2, 4, 1, { skipped = "not installed" }))
    assert.equal("FAILED", verdict("faster", 2, 4, 1, { failed = "another answer" }))
  end)
end)
