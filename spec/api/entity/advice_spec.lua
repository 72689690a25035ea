local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local utils = require("pl.utils")

describe("an unknown member", function()
  local names

  before_each(function()
    local world = scoped(sg.world())
    local e = world:Spawn {}
    names = {
      world = world,
      entity = e,
      vector3 = sg.vector3(1, 2, 3),
      rotation = sg.IdentityRotation(),
      transform = sg.transform {},
      matrix = sg.transform({}):ToMatrix(),
      event = sg.event(),
      task = sg.Start(world, os.clock),
      timer = sg.After(world, 1, print),
      group = world:Group {},
    }
  end)

  local function message_of(statement)
    return select(2, pcall(assert(load(statement, "=game", "t", names))))
  end

  it("names our call for what other engines call it", function()
    for statement, ours in pairs {
      ["vector3:Normalize()"] = "'MakeUnitVector'",
      ["vector3:Dot(vector3)"] = "'sg.DotProduct'",
      ["vector3:distance_to(vector3)"] = "'sg.Distance'",
      ["return vector3.x"] = "'X'",
      ["return vector3.magnitude"] = "'Length'",
      ["rotation:inverse()"] = "'Invert'",
      ["entity:HasTag('a')"] = "'ContainsTag'",
      ["return entity.Position"] = "'LocalPosition' or 'GlobalPosition'",
      ["entity.position = 1"] = "'LocalPosition' or 'GlobalPosition'",
      ["entity:SetPosition(1, 2, 3)"] = "'LocalPosition' or 'GlobalPosition'",
      ["entity:AddComponent{}"] = "'AddComponents', which takes a list",
      ["entity:SetActive(false)"] = "'Enabled'",
      ["entity:queue_free()"] = "'Destroy'",
      ["entity:GetName()"] = "'Name'",
      ["entity:children()"] = "'Children'",
      ["event:Connect(print)"] = "'Subscribe'",
      ["timer:Stop()"] = "'Cancel'",
    } do
      assert.contains("(did you mean " .. ours .. "?)", message_of(statement))
    end
  end)

  it("suggests nothing that is only the least unlike", function()
    assert.matches("unknown member 'Project'$", message_of("vector3:Project()"))
    assert.matches("'Health'; a script's own fields go in .Data$", message_of("entity.Health = 3"))
  end)

  it("suggests only members that exist", function()
    local source, count = assert(utils.readfile("src/lua/support/synonyms.c")), 0
    for kind, ours in source:gmatch('{"(%w+)[^"]*",%s+"[^"]*",%s+"(\'[^"]*)"}') do
      for name in ours:gmatch("'([%w.]+)'") do
        local owner = name:find("^sg%.") and sg or names[kind]
        assert.is_not_nil(owner[name:match("%w+$")], name)
        count = count + 1
      end
    end
    assert.is_true(count > 60)
  end)
end)
