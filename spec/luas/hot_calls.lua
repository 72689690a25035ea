-- For LuaJIT: makes each call of the compiled path many times, with good and bad arguments, and
-- prints every result and error exactly. Usage: hot_calls.lua compiled|ordinary
-- Its last line names the calls for which good arguments reached the ordinary binding.

if arg[1] == "ordinary" then
  jit.off()
end
local sg = require("scenegraph")
jit.on()

-- Each capital after $ is an argument: an Entity, Number, Space, Vector, Rotation or Transform.
local CALLS = [[
sg.vector3($N, $N, $N); sg.DotProduct($V, $V); sg.CrossProduct($V, $V); sg.Distance($V, $V)
sg.DistanceSquared($V, $V); sg.Lerp($V, $V, $N); sg.Slerp($R, $R, $N); $V.X; $V.Y; $V.Z; $V.Left
$V.Up; $V.Forward; $V:Unpack(); $V:Length(); $V:LengthSquared(); $V:MakeUnitVector(); $V == $V
$V + $V; $V - $V; -$V; $V * $N; $N * $V; $V * $R; $V * $V; $V * $T; $V / $N; $R:Unpack()
$R:Invert(); $R * $R; $E:Translate($S, $V); $E:Translate($S, $N, $N, $N); $E:Rotate($S, $R)
$E:Rotate($S, $N, $N, $N, $N); $E:RotateX($S, $N); $E:RotateY($S, $N); $E:RotateZ($S, $N)
$E:MoveForward($N); $E:SetEuler($N, $N, $N); $E:GetForward(); $E:GetRight(); $E:GetUp()
$E:IsValid(); e.MoveForward($E, $N); v.Length($V)
]]
for _, target in ipairs { "$N, $N, $N", "$V", "$E" } do
  CALLS = CALLS
    .. ([[$E:MoveTowards(@, $N); $E:Damp(@, $N, $N); $E:LookAt(@); $E:TurnTowards(@, $N)
    $E:DistanceTo(@); world:Raycast(@, $V); world:Raycast(@, $N, $N, $N, $N);]]):gsub(
      "@",
      target
    )
end
for _, part in ipairs {
  { "Position", "$V", "$N, $N, $N" },
  { "Rotation", "$R", "$N, $N, $N, $N" },
  { "Scale", "$V", "$N, $N, $N" },
  { "Transform", "$T", "$T" },
} do
  for _, space in ipairs { "Local", "Global" } do
    local uses = ("$E:Get@(); $E.@; $E:Set@(%s); $E:Set@(%s); $E.@ = %s;"):gsub(
      "@",
      space .. part[1]
    )
    CALLS = CALLS .. uses:format(part[2], part[3], part[2])
  end
end

math.randomseed(1)
local random = math.random
local world, entities = sg.world(), {}
local GOOD = {}

function GOOD.N()
  return random() * 2 + 0.25
end
function GOOD.S()
  return ({ "object", "inertial", "world" })[random(3)]
end
function GOOD.V()
  return sg.vector3(random() * 4 - 2, random() * 4 - 2, random() * 4 - 2)
end
function GOOD.R()
  return sg.rotation(random() - 0.5, random() - 0.5, random() - 0.5, random())
end
function GOOD.T()
  return sg.transform { Translation = GOOD.V(), Rotation = GOOD.R(), Scale = GOOD.N() }
end
function GOOD.E()
  return entities[random(#entities)]
end

for i = 1, 6 do
  entities[i] = world:Spawn { Name = "e" .. i, Parent = entities[i - 3] }
  entities[i]:AddComponents { sg.collider_component { Shape = "sphere", Radius = 0.5 } }
end

local dead, closed, follower = world:Spawn {}, sg.world(), sg.world():Spawn {}
local of_closed, forged = closed:Spawn {}, newproxy(true)
dead:Destroy()
closed:Close()
follower:SetOrigin {
  GetTransform = function()
    return sg.transform { Translation = entities[1].LocalPosition * 2 }
  end,
}
getmetatable(forged).__metatable = "entity"
-- stylua: ignore
local BAD = {
  0, -1, -1 / math.huge, 0 / 0, math.huge, -math.huge, 1e308, 1e-320, "1", "sideways", false,
  { 1, 2, 3 }, sg.vector3(), sg.vector3(1e308, -1e308, 1e308),
  sg.vector3(1e-320, 0, -1 / math.huge),
  GOOD.V(), GOOD.R(), GOOD.T(), GOOD.T():ToMatrix(), io.stdout, forged, world, dead, of_closed,
  follower, sg.world():Spawn {}, world:GetSimulationEntity(),
}

local function show(...)
  local texts = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    local kind = type(value) == "userdata" and getmetatable(value)
    if kind == "vector3" or kind == "rotation" or kind == "transform" then
      texts[i] = kind .. "(" .. show(value:Unpack()) .. ")"
    else
      texts[i] = type(value) == "number" and ("%a"):format(value) or tostring(value)
    end
  end
  return table.concat(texts, " ")
end

local function reaches_c(call, arguments)
  local count = 0
  jit.off()
  jit.flush()
  debug.sethook(function()
    local called = debug.getinfo(2, "fS")
    count = count + (called.what == "C" and not tostring(called.func):find("builtin") and 1 or 0)
  end, "c")
  for _ = 1, 3 do
    call(unpack(arguments))
  end
  debug.sethook()
  jit.on()
  return count >= 3 -- one may have made a batch of values
end

local ordinary = {}
for text in CALLS:gmatch("[^;%s][^;\n]*") do
  local kinds = {}
  local code = text:gsub("%$(%u)", function(kind)
    kinds[#kinds + 1] = kind
    return "p" .. #kinds
  end)
  code = code:find(" = ") and code or "return pass(" .. code .. ")"
  code = "local sg, world, e, v, pass = ...; return function(p1, p2, p3, p4, p5, p6, p7) " .. code
  local call = assert(loadstring(code .. " end", "=call"))(
    sg,
    world,
    GOOD.E(),
    GOOD.V(),
    function(...)
      return ...
    end
  )
  local function good_arguments()
    local arguments = {}
    for i, kind in ipairs(kinds) do
      arguments[i] = GOOD[kind]()
    end
    return arguments
  end
  local function try(arguments)
    for _, entity in ipairs(entities) do
      entity.LocalTransform = GOOD.T()
    end
    local outcome = show(pcall(call, unpack(arguments, 1, #kinds)))
    local moved = rawequal(arguments[1], follower)
    print(text, outcome, moved and show(follower.LocalTransform) or "")
    for _, entity in ipairs(entities) do
      if rawequal(entity, arguments[1]) then
        print(show(entity.LocalTransform))
      end
    end
  end
  for _ = 1, 80 do -- enough for LuaJIT to compile it
    try(good_arguments())
  end
  for place = 1, #kinds do
    for bad = 0, #BAD do
      local arguments = good_arguments()
      arguments[place] = BAD[bad]
      if type(BAD[bad]) == "table" then -- an assignment would add to it
        arguments[place] = { unpack(BAD[bad]) }
      end
      try(arguments)
    end
  end
  local arguments = good_arguments()
  if kinds[1] == "E" and kinds[2] == "E" then
    arguments[1], arguments[2] = entities[1], entities[2]
  end
  ordinary[#ordinary + 1] = reaches_c(call, arguments) and text or nil
end
print("ordinary: " .. table.concat(ordinary, "; "))
