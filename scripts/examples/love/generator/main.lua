-- Writes the game's models into ../assets. Run it with `make game-assets`.

---@param message any
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

for _, name in ipairs { "garden", "guard", "raccoon" } do
  local path = ("%s/../assets/%s.glb"):format(love.filesystem.getSource(), name)
  local bytes = require(name):bytes()
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end
love.event.quit()
