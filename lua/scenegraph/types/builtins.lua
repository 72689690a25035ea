---@meta _
-- # Built-in components
-- Assigning an invalid value to a built-in field raises. Cameras, lights, meshes and particle
-- systems are data for the host's renderer, in glTF's units, and each requires a
-- `transform_component`. Once its entity is destroyed, a built-in component has only the values that
-- were assigned or loaded. What a tween, a clip or a character's move wrote goes with the entity, so
-- read that in `OnRemovingFromScene`.

---@class sg
---@field transform_component sg.TransformComponent The local transform and the origin.
---@field camera_component sg.CameraComponent A projection.
---@field mesh_component sg.MeshComponent Something to draw.
---@field particle_system_component sg.ParticleSystemComponent An emitter.
---@field light_component sg.LightComponent The base of the five lights.
---@field directional_light_component sg.LightComponent Parallel light along the entity's forward.
---@field sphere_light_component sg.SphereLightComponent Light from a point.
---@field spot_light_component sg.SpotLightComponent A cone of light along the entity's forward.
---@field rect_light_component sg.RectLightComponent Light from a rectangle.
---@field capsule_light_component sg.CapsuleLightComponent Light from a tube.
---@field keyframed_movement_component sg.KeyframedMovementComponent Movement through set poses.

---A live view of the entity's own transform.
---```lua
---e:GetComponent(sg.transform_component).LocalTransform = sg.transform{ Scale = 2 }
---print(child:GetGlobalPosition()) --> 0.0 2.0 0.0
---```
---@class sg.TransformComponent: sg.Component
---@overload fun(fields?: table): sg.TransformComponent
---@field LocalTransform sg.TransformLike The entity's `LocalTransform`.
---@field GlobalTransform sg.TransformLike The entity's `GlobalTransform`.
---@field Origin sg.Origin? As `GetOrigin` and `SetOrigin`. Assigning nil resets it.

---A camera. It looks along its entity's forward.
---```lua
---e:AddComponents{ sg.camera_component{ YFov = math.rad(60), AspectRatio = 16 / 9 } }
---```
---@class sg.CameraComponent: sg.Component
---@overload fun(fields?: table): sg.CameraComponent
---@field Type "perspective"|"orthographic" Default `"perspective"`.
---@field YFov number Perspective: the vertical field of view. Default pi/3.
---@field AspectRatio number? Perspective: width over height. Nil counts as 16/9.
---@field XMag number Orthographic: half the width. Default 1.
---@field YMag number Orthographic: half the height. Default 1.
---@field ZNear number The distance to the near plane. Default 0.1.
---@field ZFar number? The distance to the far plane, or nil for none.

---Something to draw: a reference and a box, and for a mesh from a file its geometry and skin.
---```lua
---e:AddComponents{ sg.mesh_component{ Mesh = "hull", Visible = false } }
---```
---@class sg.MeshComponent: sg.Component
---@overload fun(fields?: table): sg.MeshComponent
---@field Mesh any What the renderer knows the geometry by. `Load` gives `"file.gltf#/meshes/0"`.
---A box in the entity's own space. To change it, assign a new one. `Load` gives the mesh's box at
---rest. A box that you assign is used in every pose.
---@field Bounds { Min: sg.Vector3Like, Max: sg.Vector3Like }?
---@field Visible boolean False hides it from `GetVisible`.

---Marks where the host emits particles.
---```lua
---e:AddComponents{ sg.particle_system_component{} }
---```
---@class sg.ParticleSystemComponent: sg.Component
---@overload fun(fields?: table): sg.ParticleSystemComponent
---@field Effect any What the renderer knows the effect by.
---@field Rate number Particles a second. Default 10.
---@field Lifetime number Of a particle, in seconds. Default 1.
---@field Emitting boolean Default true.

---What all lights have. An entity holds at most one light.
---```lua
---e:AddComponents{ sg.sphere_light_component{ Color = { 1, 0.5, 0 }, Range = 20 } }
---```
---@class sg.LightComponent: sg.Component
---@overload fun(fields?: table): sg.LightComponent
---Linear red, green and blue. To change one, assign a new list. Default white.
---@field Color number[]
---In lux for a directional light, and in candela for the others. Default 1.
---@field Intensity number
---@field Range number? How far it reaches, or nil for no limit.

---glTF's point light.
---```lua
---e:AddComponents{ sg.sphere_light_component{ SourceRadius = 0.1 } }
---```
---@class sg.SphereLightComponent: sg.LightComponent
---@overload fun(fields?: table): sg.SphereLightComponent
---@field SourceRadius number The size of the bulb. Default 0.

---A panel that shines along the entity's forward.
---```lua
---e:AddComponents{ sg.rect_light_component{ Width = 2, Height = 1 } }
---```
---@class sg.RectLightComponent: sg.LightComponent
---@overload fun(fields?: table): sg.RectLightComponent
---@field Width number Along X. Default 1.
---@field Height number Along Y. Default 1.

---A tube with round ends.
---```lua
---e:AddComponents{ sg.capsule_light_component{ SourceLength = 1.5 } }
---```
---@class sg.CapsuleLightComponent: sg.LightComponent
---@overload fun(fields?: table): sg.CapsuleLightComponent
---@field SourceRadius number Default 0.
---@field SourceLength number Default 1.

---A cone of light along the entity's forward. Both angles are measured from its axis.
---```lua
---e:AddComponents{ sg.spot_light_component{ OuterConeAngle = 0.5 } }
---```
---@class sg.SpotLightComponent: sg.LightComponent
---@overload fun(fields?: table): sg.SpotLightComponent
---@field InnerConeAngle number Where the light starts to fade. Default 0.
---@field OuterConeAngle number Where it is gone. Default pi/4.

---Carries its entity from where it stands through a list of local transforms, as the world ticks.
---```lua
---local lift = sg.keyframed_movement_component{}
---child:AddComponents{ lift }
---lift:SetKeyframes({ { Transform = { Translation = { Up = 5 } }, Duration = 2 } }, "oneshot")
---lift:Play()
---world:Tick(1)
---print(child.LocalPosition.Up) --> 3.0
---```
---@class sg.KeyframedMovementComponent: sg.Component
---@overload fun(fields?: table): sg.KeyframedMovementComponent
---@field Keyframes sg.Keyframe[] The route.
---@field Mode sg.PlaybackMode What happens at its end.
local KeyframedMovement = {}

---Stops the movement, and replaces its route.
---```lua
---local pulse = sg.keyframed_movement_component{}
---pulse:SetKeyframes({ { Transform = { Scale = 2 }, Duration = 1 } }, "pingpong")
---```
---@param keyframes sg.Keyframe[]
---@param mode? sg.PlaybackMode Default `"oneshot"`.
function KeyframedMovement:SetKeyframes(keyframes, mode) end

---Starts, or goes on after `Pause`.
---```lua
---local pulse = sg.keyframed_movement_component{}
---e:AddComponents{ pulse }
---pulse:SetKeyframes{ { Transform = { Scale = 2 }, Duration = 1 } }
---pulse:Play()
---```
function KeyframedMovement:Play() end

---Holds the entity where it is.
---```lua
---local pulse = sg.keyframed_movement_component{}
---e:AddComponents{ pulse }
---pulse:SetKeyframes{ { Transform = { Scale = 2 }, Duration = 1 } }
---pulse:Pause()
---```
function KeyframedMovement:Pause() end

---Ends the movement, and puts the entity back where it began.
---```lua
---local pulse = sg.keyframed_movement_component{}
---e:AddComponents{ pulse }
---pulse:SetKeyframes{ { Transform = { Scale = 2 }, Duration = 1 } }
---pulse:Stop()
---```
function KeyframedMovement:Stop() end

---Whether it is moving its entity.
---```lua
---print(sg.keyframed_movement_component{}:IsPlaying()) --> false
---```
---@return boolean
function KeyframedMovement:IsPlaying() end

---What happens at the last key: it stops, jumps back to the start, or retraces the route.
---@alias sg.PlaybackMode "oneshot"|"loop"|"pingpong"

---One leg of a route.
---@class (exact) sg.Keyframe
---The local transform at its end. The parts that a table leaves out stay as they are; a
---`sg.transform` sets all three.
---@field Transform sg.TransformLike
---@field Duration number In seconds.
---@field Easing? sg.Easing Default `"linear"`.

---How a movement speeds up and slows down. It is a function from the share of the time, 0 to 1, to
---the share of the way. Or it is a name: `linear`, `step`, `smoothstep`, or CSS's `ease`,
---`ease_in`, `ease_out` and `ease_in_out`. The last three also take a suffix:
---`_quad`, `_cubic`, `_sine`, `_back`, `_elastic` or `_bounce`.
---@alias sg.Easing string|fun(t: number): number
