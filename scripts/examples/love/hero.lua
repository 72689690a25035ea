-- The player's character. It says how it wants to move, and its character component does the rest.
local sg = require "scenegraph"

local JUMP, AGILITY, TURN = 7.5, 10, 12
local ZERO = sg.vector3()

local hero = sg.component:Extend("hero", {
  WalkSpeed = 2,
  RunSpeed = 5.5,
  Wish = ZERO, -- the unit direction that the player asks for, or zero
  Running = false,
  Jumping = false,
})
sg.Transient(hero, "Wish", "Running", "Jumping") -- the keys are not part of a saved game

---@param dt number
function hero:OnPrePhysics(dt)
  local body, entity = self.Body, self.Entity
  local wanted = self.Wish * (self.Running and self.RunSpeed or self.WalkSpeed)
  body.Velocity = sg.Lerp(body.Velocity, wanted, AGILITY * dt)
  if self.Jumping and body.Ground then
    body.VerticalSpeed = JUMP
  end
  if self.Wish ~= ZERO then
    entity:TurnTowards(entity.GlobalPosition + self.Wish, TURN * dt)
  end
end

---@return boolean
function hero:IsNoisy()
  return self.Body.Ground ~= nil and self.Body.Velocity:Length() > 2 * self.WalkSpeed
end

return hero
