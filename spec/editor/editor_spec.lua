-- What lua-language-server makes of the definitions. `make test-editor` runs this.
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")
local utils = require("pl.utils")

describe("the language server", function()
  it("flags the mistakes in a script, and accepts the rest", function()
    local folder, script = scoped(temp.folder()), assert(utils.readfile("spec/editor/script.lua"))
    local library = shell.root .. "/lua/scenegraph/types"
    folder:write("game/.luarc.json", ('{"workspace.library": [%q]}'):format(library))
    folder:write("game/script.lua", script)
    local report = shell.run({
      os.getenv("LUALS"),
      "--check=" .. folder:path("game"),
      "--checklevel=Warning",
      "--check_format=pretty",
      "--logpath=" .. folder:path("log"),
      "--metapath=" .. folder:path("meta"),
    }).stdout

    local number, marked, flagged = 0, {}, {}
    for line in script:gmatch("(.-)\n") do
      number = number + 1
      marked[number] = line:find("%-%- flagged$") and line
      flagged[number] = report:find("script.lua:" .. number .. ":", 1, true) and line
    end
    assert.truthy(next(marked))
    assert.same(marked, flagged, report)
  end)
end)
