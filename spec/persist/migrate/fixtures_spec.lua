-- Each transcript is what the release that wrote the file showed after loading and playing it.
local cases = require("spec.persist.migrate.cases")
local classes = require("spec.persist.migrate.classes")
local level = require("spec.api.navigation.level")
local scoped = require("spec.support.scoped")
local temp = require("spec.support.temp")
local transcripts = require("spec.persist.migrate.transcripts")

describe("a file that a release wrote", function()
  for _, case in ipairs(cases) do
    local it = case.walks and not level.has_recast and pending or it
    it("loads and plays as it did then: " .. case.name, function()
      local expected = transcripts.read(cases.FOLDER .. case.name .. ".txt")
      local difference = transcripts.compare(expected, cases.play(case, (cases.load(case))))
      assert(not difference, difference)
    end)

    it("comes back whole when it is saved again in today's format: " .. case.name, function()
      local path, world = scoped(temp.folder()):path("again.glb"), cases.load(case)
      local kept = world:GetSimulationEntity().Data
      kept.log = nil -- each load adds to it
      if kept.deaf_subscription then
        kept.deaf_subscription:Cancel()
      end
      assert(world:Save(path, { Resume = case.resume }))
      local copy = cases.load(case, path)
      local difference = transcripts.compare(cases.play(case, world), cases.play(case, copy))
      assert(not difference, difference)
    end)

    if case.version < 3 and not case.name:find("model") then
      it("has exact numbers and the right classes: " .. case.name, function()
        local world = cases.load(case)
        local numbers = world:Find("Top.Chest").Data.numbers
        assert.same({ "integer", math.type(1.0) }, { math.type(numbers[1]), math.type(numbers[2]) })
        assert.same({ 0.1, 1e300, 2 ^ 53 }, { numbers[4], numbers[5], numbers[6] })
        assert.equal(0.1, world:Find("Top.Ship").LocalPosition.Y)
        assert.equal(5, world:Find("Top.Torch"):GetComponent(classes.torch).Fuel)
        if case.version > 1 then
          local holder = world:Find("Top.Namesakes")
          local weapon = holder:GetComponent(classes.iron_weapon)
          local armour = holder:GetComponent(classes.iron_armour)
          assert.same({ 4, 5 }, { weapon.Damage, armour.Defence })
          local iron = holder.Data.iron
          assert.is_true(iron[1] == classes.iron_armour and iron[2] == armour and iron[3] == weapon)
        end
      end)
    end
  end
end)
