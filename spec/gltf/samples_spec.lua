local path = require("pl.path")
local scoped = require("spec.support.scoped")
local sg = require("scenegraph")
local shared = require("spec.support.shared")

local SAMPLES = {
  "AnimatedTriangle.gltf",
  "BoxAnimated.gltf",
  "Cameras.gltf",
  "Fox.glb",
  "InterpolationTest.glb",
  "Lantern.gltf",
  "MultipleScenes.gltf",
  "NegativeScaleTest.gltf",
  "RecursiveSkeletons.trimmed.gltf",
  "RiggedSimple.glb",
  "Sheared.gltf",
  "TransmissionTest.gltf",
}

local function numbers_in(line)
  local numbers = {}
  for word in line:gmatch("%S+") do
    numbers[#numbers + 1] = tonumber(word)
  end
  return numbers
end

describe("the sample files", function()
  for _, name in ipairs(SAMPLES) do
    it(name .. " has every expected pose", function()
      local file = shared.path("gltf/" .. name)
      local world = scoped(sg.world())
      local model, pose, checked = nil, nil, 0
      for line in io.lines(shared.path("gltf/expected/" .. path.basename(file) .. ".txt")) do
        local clip, time, node = table.unpack(numbers_in(line))
        if pose ~= clip .. " " .. time then
          pose, model = clip .. " " .. time, assert(world:Load(file))
          if clip > 0 then
            model:Sample(clip, time)
          end
        end
        local expected = table.move(numbers_in(line), 4, 15, 1, {})
        local m, largest = model.Nodes[node + 1]:ComputeWorldTransformMatrix(), 1
        for _, number in ipairs(expected) do
          largest = math.max(largest, math.abs(number))
        end
        local actual =
          { m[1], m[2], m[3], m[5], m[6], m[7], m[9], m[10], m[11], m[13], m[14], m[15] }
        assert.close(expected, actual, 2e-4 * largest, line)
        checked = checked + 1
      end
      assert.is_true(checked > 0)
    end)
  end

  it("a sword follows the fox's hand as it runs", function()
    local world = scoped(sg.world())
    local fox = assert(world:Load(shared.path("gltf/Fox.glb")))
    local hand = fox.Entities[1]:FindDescendant("b_RightHand_08")
    local sword = world:Spawn { Parent = hand, Translation = { 1, 0, 0 } }
    local at_rest = sword.GlobalPosition
    fox:Play("Run", { Loop = true })
    world:Tick(0.3)
    assert.not_close(at_rest, sword.GlobalPosition, 1)
    assert.close({ hand:TransformPoint(1, 0, 0) }, sword.GlobalPosition)
  end)
end)
