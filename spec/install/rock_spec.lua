local installed = require("spec.install.installed")
local shared = require("spec.support.shared")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local ROCKSPEC = "rockspec/scenegraph-2.0.0-1.rockspec"
local PROGRAM = shell.quote(os.getenv("LUAROCKS") or "luarocks")
local LUAROCKS = ('%s --lua-version %s --tree "$TREE" '):format(PROGRAM, shell.version)

-- As docs/building.md says: Debian's LuaRocks would take Lua 5.1 in place of LuaJIT.
local CHOOSE_LUAJIT = [[
  luarocks --lua-version 5.1 --local config lua_interpreter luajit &&
  luarocks --lua-version 5.1 --local config variables.LUA_INCDIR /usr/include/luajit-2.1]]

-- Each way to install, as a script that starts in a copy of the checkout.
local WAYS = {
  { "luarocks make", LUAROCKS .. "make" },
  {
    "a packed rock",
    "make rock && cd .. && " .. LUAROCKS .. "install checkout/build/scenegraph-2.0.0-1.src.rock",
  },
  {
    "a git URL",
    ([[git init -q && git add . && git -c user.name=test -c user.email= commit -qm test &&
      sed "s|url = .*|url = 'git+file://$PWD',|" %s > ../scenegraph-2.0.0-1.rockspec &&
      cd .. && %s install scenegraph-2.0.0-1.rockspec]]):format(ROCKSPEC, LUAROCKS),
  },
}

for _, way in ipairs(WAYS) do
  describe("the rock, installed from " .. way[1] .. ",", function()
    local folder
    -- An optimised build takes minutes, so only the usual way on the usual Lua makes one.
    local is_quick = way ~= WAYS[1] or shell.version ~= "5.4"

    local function run(command, cwd)
      local env = installed.environment({ TREE = folder:path("tree"), HOME = folder.root })
      env.MAKEFLAGS = is_quick and "LTO="
      return shell.output(command, { cwd = cwd or folder.root, env = env })
    end

    local function run_lua(arguments)
      return run(('eval "$(%s path)" && %s %s'):format(LUAROCKS, shell.lua, arguments))
    end

    lazy_setup(function()
      folder = temp.folder()
      installed.copy_checkout(folder:path("checkout"))
      run("mkdir .luarocks && " .. (shell.version == "5.1" and CHOOSE_LUAJIT or "true"))
      run(way[2] .. (is_quick and " CFLAGS=-O0" or ""), folder:path("checkout"))
      run("rm -rf checkout")
    end)

    lazy_teardown(function()
      folder:remove()
    end)

    it("has a working command", function()
      installed.assert_command_works(assert, folder:path("tree/bin/scenegraph"), folder)
    end)

    it("has the line editor and the definitions for editors", function()
      local find = [[-e 'require "scenegraph.lineedit"
        print(package.searchpath("scenegraph.lineedit", package.cpath))']]
      local modules = folder:path("tree/lib/lua/" .. shell.version)
      assert.equal(modules .. "/scenegraph/lineedit.so\n", run_lua(find))
      assert.equal(
        shell.output("ls lua/scenegraph/types"),
        run(("ls tree/share/lua/%s/scenegraph/types"):format(shell.version))
      )
    end)

    it("has its licence", function()
      local licence = ('cat "$(%s show --rock-dir scenegraph)/LICENSE"'):format(LUAROCKS)
      assert.equal(shell.output("cat LICENSE"), run(licence))
    end)

    it("puts every node of the samples in its rest pose", function()
      local script = shell.quote(shell.root .. "/spec/install/rest_poses.lua")
      local samples = shell.quote(shared.path("gltf"))
      local expected = run(("cat %s/expected/*.txt | grep -c '^0 '"):format(samples))
      assert.equal(expected, run_lua(("%s %s/expected/*.txt"):format(script, samples)))
    end)

    it("prints the fox's skeleton", function()
      local tree = run("tree/bin/scenegraph tree " .. shell.quote(shared.path("gltf/Fox.glb")))
      assert.contains({ "b_Hip_01", "b_Head_05", "b_Tail03_014", "b_RightFoot02_022" }, tree)
    end)

    it("leaves nothing behind when removed, and comes back from a binary rock", function()
      run(LUAROCKS .. "pack scenegraph && " .. LUAROCKS .. "remove scenegraph")
      assert.equal("", run("find tree -type f ! -name manifest"))
      run(LUAROCKS .. "install scenegraph-*.rock")
      assert.contains("2.0.0", run("tree/bin/scenegraph --version"))
    end)
  end)
end
