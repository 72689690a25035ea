-- `scenegraph view SCENE --live`: the prompt, with a session running behind it.

local new_session = require "scenegraph.cli.viewer.live.session"
local new_sources = require "scenegraph.cli.viewer.live.sources"
local prompt = require "scenegraph.cli.repl.loop"
local scene = require "scenegraph.cli.scene"

local NO_SERVER = "--live needs a build with libmicrohttpd (Debian's libmicrohttpd-dev); "
  .. "-o FILE.html writes a page without it"

---@param options sg.cli.Options
return function(options)
  local found, native = pcall(require, "scenegraph.server")
  if not found then
    error(NO_SERVER, 0)
  end
  local sources = options.watch and new_sources(options.scene --[[@as string]]) or nil
  ---@param world sg.World
  ---@return sg.cli.Job
  local function start(world)
    local server, url = native.open()
    local session = new_session(options, world, server, sources)
    io.stdout:write("Live at ", url, "\n")
    io.stdout:flush()
    return {
      idle = function()
        return session:idle()
      end,
      close = function()
        session:close()
      end,
    }
  end
  prompt(options, start, sources and function()
    local ok, world, model = sources:call(scene.open, options)
    return ok and world or error(world, 0), model
  end)
end
