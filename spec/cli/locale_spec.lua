local command = require("spec.support.command")
local locales = require("spec.support.locales")
local scoped = require("spec.support.scoped")

local SCENE = [[
local turn = sg.MakeRotationDegrees({ 0, 1, 0 }, 30.5)
world:Spawn{ Translation = { 0.5, 1.25, 2 }, Scale = 1.5, Rotation = turn }
assert(os.setlocale(os.getenv("CHOSEN"), "numeric"))]]

for name in pairs(locales.POINTS) do
  describe("where a scene chooses the locale " .. name .. ",", function()
    it("the command writes what it writes anywhere", function()
      local folder = scoped(command.scene(SCENE))
      local function outputs(locale)
        local env, texts = locales.environment(folder, name), {}
        env.CHOSEN = locale
        local input = "world:GetSimulationEntity().ChildEntities[1].LocalRotation\nhelp 'Lerp'"
        for _, words in ipairs { { "tree" }, { "tree", "--json" }, { "view", "-o", "-" }, {} } do
          table.insert(words, "scene.lua")
          local result = command.run(words, { cwd = folder.root, env = env, input = input })
          assert.same({ 0, "" }, { result.status, result.stderr })
          texts[#texts + 1] = result.stdout
        end
        return texts
      end
      local texts = outputs(name)
      assert.contains({ "(0.5, 1.25, 2) rot (0, 30.5, 0) scale 1.5" }, texts[1])
      assert.contains("[0.5,1.25,2]", texts[2])
      assert.same(outputs("C"), texts)
    end)
  end)
end
