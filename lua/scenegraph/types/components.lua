---@meta _
-- # Components
-- A component gives an entity data and behaviour. To make an instance, call its class with a table
-- of fields. Hooks are methods that the world calls, if the class defines them.

---@class sg
---The class that all others extend.
---```lua
---local health = sg.component:Extend("health", { Points = 100 })
---print(health{}.Points, health{ Points = 5 }.Points) --> 100 5
---```
---@field component sg.ComponentClass
local sg = {}

---The name of a class, or of a component's class.
---```lua
---print(sg.GetClassName(e:GetComponents()[1])) --> transform_component
---```
---@param component sg.AnyComponent
---@return string
function sg.GetClassName(component) end

---A component, with whatever fields and methods its class gives it.
---@alias sg.AnyComponent sg.Component|table

---What a new class is given: hooks, methods, and the defaults of its fields.
---```lua
---print(sg.component:Extend("lamp", { Order = 2, Lit = true }){}.Lit) --> true
---```
---@class (partial) sg.ClassMembers: sg.Component

---A class. Its members are its instances' methods and defaults.
---@alias sg.ComponentClass sg.AnyComponent

---What all components have. One of your own class may have any other field too.
---```lua
---local health = sg.component:Extend("health", { Points = 100 })
---e:AddComponents{ health{ Armour = 2 } }
---print(e:GetComponent(health).Armour) --> 2
---```
---@class sg.Component
---@overload fun(fields?: table): sg.AnyComponent
---The entity that holds it. Nil before it is added and after `RemoveFromEntity`. Do not assign it.
---```lua
---print(e:GetComponent(sg.transform_component).Entity.Name) --> Ship
---```
---@field Entity sg.Entity
---In a class: the components to add with it, if the entity lacks them.
---```lua
---local lamp = sg.component:Extend("lamp", { Requires = { sg.sphere_light_component } })
---e:AddComponents{ lamp{} }
---print(e:GetComponent(sg.light_component) ~= nil) --> true
---```
---@field Requires? sg.ComponentClass[]
---In a class: lower numbers run earlier in each phase of a tick. Default 0.
---```lua
---sg.component:Extend("follow_camera", { Order = 10 })
---```
---@field Order? number
---Runs when its entity enters the scene, before any other hook.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnAddedToScene() print(self.Entity.Name) end
---e:AddComponents{ probe{} } --> Ship
---```
---@field OnAddedToScene? fun(self: sg.AnyComponent)
---Runs when it starts simulating: on entering the scene, and whenever its entity is enabled again.
---All the components that enter together have had `OnAddedToScene` by then.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnBeginSimulation() print(self.Entity.Name) end
---e:AddComponents{ probe{} } --> Ship
---```
---@field OnBeginSimulation? fun(self: sg.AnyComponent)
---Runs in place of `OnAddedToScene` and `OnBeginSimulation` when a saved game is resumed.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnResume() print(self.Entity.Name) end
---e:AddComponents{ probe{} }
---assert(world:Save("game.glb", { Resume = true }))
---sg.world():Load("game.glb", { Resume = true, Classes = { probe } }) --> Ship
---```
---@field OnResume? fun(self: sg.AnyComponent)
---A task that starts after `OnBeginSimulation` and is cancelled when simulation ends. Unlike a
---routine, it cannot be saved or rewound while it waits.
---```lua
---local fuse = sg.component:Extend("fuse")
---function fuse:OnSimulate() sg.Sleep(2) print("bang") end
---e:AddComponents{ fuse{} }
---world:Tick(2) --> bang
---```
---@field OnSimulate? fun(self: sg.AnyComponent)
---Runs in each tick, before timers, routines, tasks, characters and `world.Physics`.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnPrePhysics(dt) print(dt) end
---e:AddComponents{ probe{} }
---world:Tick(0.5) --> 0.5
---```
---@field OnPrePhysics? fun(self: sg.AnyComponent, dt: number)
---Runs in each tick, after `world.Physics`.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnPostPhysics(dt) print(dt) end
---e:AddComponents{ probe{} }
---world:Tick(0.5) --> 0.5
---```
---@field OnPostPhysics? fun(self: sg.AnyComponent, dt: number)
---Runs when it stops simulating, once for each `OnBeginSimulation`, while the entity is still
---valid.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnEndSimulation() print(self.Entity.Name) end
---e:AddComponents{ probe{} }
---e:Destroy() --> Ship
---```
---@field OnEndSimulation? fun(self: sg.AnyComponent)
---Runs when its entity leaves the scene, after any other hook, and once for each `OnAddedToScene`.
---```lua
---local probe = sg.component:Extend("probe")
---function probe:OnRemovingFromScene() print(self.Entity.Name) end
---e:AddComponents{ probe{} }
---e:Destroy() --> Ship
---```
---@field OnRemovingFromScene? fun(self: sg.AnyComponent)
---Gets what `SendUp` and `SendDown` send. Return true to consume the event, so that it goes no
---further than this entity.
---```lua
---local shield = sg.component:Extend("shield")
---function shield:OnReceive(event) return event == "hit" end
---e:AddComponents{ shield{} }
---print(child:SendUp("hit")) --> true
---```
---@field OnReceive? fun(self: sg.AnyComponent, event: any): boolean?
---Runs on a trigger's entity when the collider of `other` starts to overlap the trigger.
---```lua
---local mine = sg.component:Extend("mine")
---function mine:OnOverlapBegin(other) print(other.Name) end
---e:AddComponents{ sg.collider_component{ Trigger = true }, mine{} }
---world:Spawn{ Name = "Foe", Translation = { 10, 0, 0 }, Components = { sg.collider_component{} } }
---world:Tick() --> Foe
---```
---@field OnOverlapBegin? fun(self: sg.AnyComponent, other: sg.Entity)
---Runs once for each `OnOverlapBegin`: when the two colliders part, or when either stops
---simulating.
---```lua
---local mine = sg.component:Extend("mine")
---function mine:OnOverlapEnd(other) print(other.Name) end
---e:AddComponents{ sg.collider_component{ Trigger = true }, mine{} }
---local foe = world:Spawn{ Name = "Foe", Components = { sg.collider_component{} } }
---foe.LocalPosition = e.LocalPosition
---world:Tick()
---foe:Destroy() --> Foe
---```
---@field OnOverlapEnd? fun(self: sg.AnyComponent, other: sg.Entity)
local Component = {}

---Makes a subclass of a class. Each instance gets its own copy of a default that is a plain table,
---or an object whose metatable is registered.
---```lua
---local bag = sg.component:Extend("bag", { Items = {} })
---print(bag{}.Items == bag{}.Items) --> false
---```
---@param name string What saved files and messages call the class.
---@param defaults? sg.ClassMembers Its hooks, methods and default fields. You can also assign them
---afterwards.
---@return sg.ComponentClass
function Component:Extend(name, defaults) end

---Runs its end hooks and takes it off its entity.
---```lua
---e:GetComponent(sg.transform_component):RemoveFromEntity()
---print(e:GetLocalPosition()) --> 0.0 0.0 0.0
---```
function Component:RemoveFromEntity() end

---@class sg.Entity
local Entity = {}

---Adds components. If one cannot be added, none is. An entity holds at most one of each family,
---which is a direct subclass of `sg.component` with all its own subclasses.
---```lua
---e:AddComponents{ sg.mesh_component{ Mesh = "hull" }, sg.spot_light_component{} }
---```
---@param components sg.AnyComponent[]
function Entity:AddComponents(components) end

---Its component of that class or of a subclass.
---```lua
---print(e:GetComponent(sg.camera_component)) --> nil
---```
---@generic T: sg.Component
---@param class T
---@return T?
function Entity:GetComponent(class) end

---A new array of its components.
---```lua
---print(#e:GetComponents()) --> 1
---```
---@return sg.AnyComponent[]
function Entity:GetComponents() end
