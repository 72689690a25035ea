-- A good call of every function, in the names of the fixture, for other tests to spoil.
local fixture = require("tests.lua.fixture")

local SAMPLES = [[
sg.world({ FixedStep = 0.1, Facing = "-Z", Interpolate = true, MaxEntities = 9 })
sg.vector3(1, 2, 3); sg.vector3({ Left = 1, Up = 2 }); sg.rotation({ 1, 2, 3, 4 })
sg.transform({ Translation = { 1, 2, 3 }, Rotation = r, Scale = 2 }); sg.matrix(m)
sg.IsAlmostEqual(t, t, 1); sg.DotProduct(v, v); sg.CrossProduct(v, v); sg.Distance(v, v)
sg.DistanceSquared(v, v); sg.ReflectVector(v, v); sg.Lerp(t, t, 0.5); sg.Slerp(r, r, 0.5)
sg.IdentityRotation(); sg.MakeRotationDegrees(v, 1); sg.MakeRotationRadians(v, 1)
sg.MakeRotationFromEulerDegrees(1, 2, 3); sg.MakeRotationFromEulerRadians(1, 2, 3)
sg.MakeRotationFromYawPitchRoll(1, 2, 3); sg.MakeShortestRotationBetween(v, v)
sg.MakeLookRotation(v, v); sg.AngularDistanceDegrees(r, r); sg.AngularDistanceRadians(r, r)
sg.FromXYZ(t); sg.ToXYZ(r); sg.GetClassName(component)
v:Length(); v:LengthSquared(); v:MakeUnitVector(); v:Unpack()
r:Invert(); r:GetAxis(); r:GetAngleDegrees(); r:GetAngleRadians(); r:GetEulerDegrees()
r:GetEulerRadians(); r:GetLeftAxis(); r:GetUpAxis(); r:GetForwardAxis(); r:GetYawPitchRoll()
r:Unpack(); t:RelativeTo(t); t:With({ Scale = 2 }); t:ToMatrix(); t:Unpack()
m:Invert(); m:Decompose(); m:Unpack()

world:GetSimulationEntity(); world:GetEntity(e.Id); world:Update(); world:Stats(); world:Dump()
world:Find(".Child[2]", e); world:Find("Top.Absent"); world:Close(); world:Tick(0.1)
world:Advance(0.04); world:Group({ e, child }); world:GetVisible(camera)
world:entity({ Name = "New", Affine = true, Facing = "-Z", Enabled = false })
world:Spawn({ Name = "New", Parent = e, Translation = v, Rotation = r, Scale = 2 })
world:Spawn({ Data = { 1 }, Tags = { "a" }, Components = { lock{} }, Children = { {} } })
world:UpdateLocalToWorld({ Alpha = 0.5, Center = e }); world:PackLocalToWorld({ e, child })
world:PackLocalToWorld(group); world:Load(files.model, { Parent = e, Scene = 1 })
world:Load(files.saved, { Classes = { door } }); world:Save(files.output, { Overwrite = true })
model:Sample("Open", 0.5); model:Play(clip, { Loop = true, Speed = 2, Fade = 1 }); model:Stop()
model:Instantiate({ Parent = e }); top:Save(files.output, { Overwrite = true })

e:IsValid(); e:GetParent(); e:GetEntities(); e:Children(); top:Descendants(); e:Dump()
e:GetSimulationEntity(); e:FindChild("Child"); top:FindDescendant("Child"); e:Find("[parent].E")
child:PathTo(top); e:SetParent(other, { KeepGlobal = true }); e:AddChild(loose, {})
e:AddEntities({ other, loose, camera }, { KeepGlobal = true }); e:RemoveChild("Child")
e:RemoveChild(child); e:RemoveFromParent(); e:Destroy(); e:Clone({ Name = "Copy", Parent = other })
e:GetLocalTransform(); e:GetLocalPosition(); e:GetLocalRotation(); e:GetLocalScale()
e:GetGlobalTransform(); e:GetGlobalPosition(); e:GetGlobalRotation(); e:GetGlobalScale()
e:SetLocalTransform(t); e:SetLocalPosition(4, 5, 6); e:SetLocalRotation(r); e:SetLocalScale(2)
e:SetGlobalTransform({ Translation = v }); e:SetGlobalPosition(v); e:SetGlobalScale(1, 2, 4)
e:SetGlobalRotation(1, 2, 3, 4); e:ComputeWorldTransformMatrix()
e:SetOrigin(other, { KeepGlobal = true }); other:SetOrigin(origin); follower:GetOrigin()
other:SetOrigin({ GetTransform = function() return t end }, { KeepGlobal = true })
follower:ResetOrigin({ KeepGlobal = true }); origin:GetTransform(); sg.entity_origin:Cast(origin)
sg.entity_origin({ Entity = e, Rotation = false, Scale = false })
e:GetLocalToWorld(); e:SetLocalToWorld(m); e:ResetLocalToWorld(); e:ResetInterpolation()

e:Translate("world", 1, 2, 3); e:Rotate("inertial", r); e:RotateX("world", 1); e:RotateY("world", 1)
e:RotateZ("object", 1); e:GetAxes("inertial"); e:SetEuler(1, 1, 1); e:GetEuler(); e:GetYaw()
e:GetPitch(); e:GetRoll(); e:GetForward(); e:GetRight(); e:GetUp(); e:LookAt(other, v)
e:DistanceTo(follower); e:MoveForward(1); e:RotateAround(v, v, 1); e:MoveTowards(other, 1)
e:TurnTowards(other, 1, { Axis = v, Min = -1, Max = 1 }); e:Damp(v, 1, 1); e:DampRotation(r, 1, 1)
e:TransformPoint(v); e:TransformVector(v); e:TransformDirection(v); e:InverseTransformPoint(v)
e:InverseTransformVector(v); e:InverseTransformDirection(v); e:GetTransformRelativeTo(follower)
e:SetLocalTransform2D(1, 2, 3, 4, 5); e:SetGlobalTransform2D(1, 2, 3); e:GetLocalTransform2D()
e:GetGlobalTransform2D()

group:Add(child); group:Remove(e); group:Contains(e); group:Compact(); group:MoveForward(1)
group:Translate("world", v); group:Rotate("world", r); group:MoveTowards(child, 1); group:LookAt(v)
group:Nearest(v); group:Within(v, 99, {}); group:GetGlobalPositions({}); group:GetGlobalPositions()
group:SetLocalPositions({ 1, 2, 3, 4, 5, 6, 7, 8, 9 })

child:AddComponents({ door{}, lock{} }); e:GetComponent(door); e:GetComponents()
component:RemoveFromEntity(); mesh:RemoveFromEntity(); door:Extend("gate", { Requires = { lock } })
door({ Speed = 3, Entity = child }); sg.camera_component({ YFov = 1, ZNear = 1, ZFar = 9 })
sg.spot_light_component({ Color = { 1, 1, 1 }, Range = 1 })
sg.transform_component({ Entity = loose })
sg.mesh_component({ Mesh = "a", Bounds = { Min = v, Max = v } })
e:AddTag("new"); e:RemoveTag("tag"); e:ContainsTag("tag"); e:GetTags(); e:SendUp({}); e:SendDown({})
top:FindDescendantEntities(); top:FindDescendantComponents(door); child:FindAncestorEntities()
top:FindDescendantEntitiesWithComponent(door); top:FindDescendantEntitiesWithTag("tag")
child:FindAncestorComponents(door); child:FindAncestorEntitiesWithComponent(door)
child:FindAncestorEntitiesWithTag("tag"); mover:Play(); mover:Pause(); mover:Stop()
mover:SetKeyframes({ { Transform = t, Duration = 1, Easing = "ease" } }, "pingpong")

get(column, e); get(columns.WorldX, follower); set(column, e, 5); set(columns.RotationX, e, 5)
get(e, "EntityPath"); get(child, "Data"); get(e, "ChildEntities"); get(e, "GlobalTransform")
get(group, 2); get(m, 16); get(columns, "ScaleX"); tostring(e); tostring(component)
set(e, "Name", "Renamed"); set(e, "Parent", other); set(e, "Enabled", false); set(e, "Affine", true)
set(e, "Facing", "-Z"); set(e, "Data", {}); set(e, "PostTransformMatrix", m)
set(e, "LocalTransform", t); set(e, "LocalPosition", v); set(e, "LocalRotation", r)
set(e, "LocalScale", 2); set(e, "GlobalTransform", t); set(e, "GlobalPosition", v)
set(e, "GlobalRotation", r); set(e, "GlobalScale", v); set(mesh, "Visible", false)
set(world, "Physics", nil); set(world, "OnError", nil)
set(e:GetComponent(sg.transform_component), "Origin", other)
]]

local calls = {}

local ACCESSORS = {
  get = function(object, key)
    return object[key]
  end,
  set = function(object, key, value)
    object[key] = value
  end,
}

local function compile(text)
  local callee, arguments = text:match("^([^(]+)%((.*)%)$")
  local receiver, method = callee:match("^(.+):(.+)$")
  if receiver then
    callee = receiver .. "." .. method
    arguments = receiver .. (arguments == "" and "" or ", " .. arguments)
  end
  local source = ("local get, set, pack = ... return %s, pack(%s)"):format(callee, arguments)
  return {
    text = text,
    -- Gives the function and its packed arguments.
    bind = function(names)
      return assert(load(source, text, "t", names))(ACCESSORS.get, ACCESSORS.set, table.pack)
    end,
  }
end

calls.all = {}

local function add_samples(samples, areas)
  for text in samples:gmatch("[^%s;][^;\n]*") do
    local call = compile(text)
    calls.all[#calls.all + 1], call.areas = call, areas
  end
end

add_samples(SAMPLES, {})
for _, area in ipairs(fixture.ALL_AREAS) do
  add_samples(area.calls, { area })
end

local function outcome(succeeded, ...)
  local first, message = ...
  if succeeded and first == nil and type(message) == "string" then
    return false, message
  end
  return succeeded, not succeeded and first or nil
end
calls.outcome = outcome

-- Whether the call succeeded, and if not, the message that it raised or returned.
function calls.try(callee, arguments)
  return outcome(pcall(callee, table.unpack(arguments, 1, arguments.n)))
end

-- Runs `test` on every call, or on those with the text of CALL in the environment, and reports all
-- that fail.
function calls.each(test)
  local failures = {}
  for _, call in ipairs(calls.all) do
    if call.text:find(os.getenv("CALL") or "", 1, true) then
      fixture.areas = call.areas
      local passed, message = pcall(test, call)
      fixture.areas = fixture.ALL_AREAS
      failures[#failures + 1] = not passed and ("%s\n    %s"):format(call.text, message) or nil
    end
  end
  assert(#failures == 0, table.concat(failures, "\n"))
end

function calls.make_each()
  calls.each(function(call)
    local names = fixture.new()
    local succeeded, message = calls.try(call.bind(names))
    assert(succeeded or call.text:find("Absent"), message)
    fixture.check_usable(names)
  end)
end

return calls
