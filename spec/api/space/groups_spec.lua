local memory = require("spec.support.memory")
local random = require("spec.support.random")
local sg = require("scenegraph")

describe("A large group's questions", function()
  local world
  before_each(function()
    world = sg.world()
  end)

  local function row(count)
    local members = {}
    for i = 1, count do
      members[i] = world:Spawn { Translation = { i, 0, 0 } }
    end
    return world:Group(members), members
  end

  -- A group is indexed only once it has been asked a few times.
  local function warm(group)
    for _ = 1, 10 do
      group:Nearest(0, 0, 0)
    end
  end

  it("include NearestWithin, whose limit counts as within", function()
    local group, members = row(3)
    assert.same({ members[3], 2 }, { group:NearestWithin(5, 0, 0, 2) })
    assert.is_nil(group:NearestWithin({ 5, 0, 0 }, 1.999))
    assert.equal(members[2], (group:NearestWithin(members[2], math.huge)))
    assert.raises("maxDistance", group.NearestWithin, group, 0, 0, 0, -1)
    assert.raises("maxDistance", group.NearestWithin, group, 0, 0, 0)
  end)

  it("agree with a loop under random edits, ties included", function()
    local dice, all, group = random.new(1), {}, world:Group()
    local holder = world:Spawn { Translation = { 1e9, 0, 0 } }
    local function spot()
      return dice:integer(-9, 9), 0, dice:integer(-9, 9)
    end
    local function add()
      local member = world:Spawn { Parent = holder, Translation = { spot() } }
      if dice:chance(0.5) then
        member:SetParent(world:GetSimulationEntity(), { KeepGlobal = true })
      end
      all[#all + 1] = member
      group:Add(member)
    end
    local edits = {
      add,
      add,
      function(e)
        e:Translate("inertial", spot())
      end,
      function(e)
        e.Enabled = not e.Enabled
      end,
      function(e)
        e:Destroy()
      end,
      function(e)
        return group:Remove(e) or group:Add(e)
      end,
      function()
        holder:Translate("world", 0, 0, dice:integer(-1, 1))
      end,
      function()
        group:Compact()
      end,
    }
    for _ = 1, 400 do
      add()
    end
    for _ = 1, 250 do
      local e = dice:pick(all)
      if e:IsValid() then
        dice:pick(edits)(e)
      end
      for _ = 1, dice:integer(1, 4) do
        local point, radius = sg.vector3(spot()) + sg.vector3(1e9, 0, 0), dice:integer(0, 9)
        local within, nearest, least = {}, nil, math.huge
        for place = 1, #group do
          local member = group[place]
          local distance = member and member.Enabled and member:DistanceTo(point) or math.huge
          within[#within + 1] = distance <= radius and member or nil
          if distance < least then
            nearest, least = member, distance
          end
        end
        assert.same({ nearest, least }, { group:Nearest(point) })
        assert.same(within, group:Within(point, radius))
      end
    end
  end)

  it("follow a member's Lua origin, and leave others' alone", function()
    local group, members = row(50)
    local broken = false
    world:Spawn({}):SetOrigin({
      GetTransform = function()
        assert(not broken, "it was asked")
        return sg.transform()
      end,
    })
    broken = true
    warm(group)
    local height = 0
    members[7]:SetOrigin({
      GetTransform = function()
        return sg.transform { Translation = { 0, height, 0 } }
      end,
    })
    for step = 1, 100 do
      height = 100 * step
      assert.same({ members[7], 0 }, { group:Nearest(7, height, 0) })
    end
  end)

  it("make no garbage with an array to fill", function()
    local group, members = row(500)
    local out = {}
    assert.equal(
      0,
      memory.allocated(function()
        members[1]:Translate("world", 0, 0.001, 0)
        group:Nearest(3, 0, 0)
        group:Within(0, 0, 0, 400.5, out)
      end)
    )
    assert.equal(400, #out)
  end)
end)
