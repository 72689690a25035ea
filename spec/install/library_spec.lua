local installed = require("spec.install.installed")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

describe("make install", function()
  local folder, prefix

  local function make(...)
    shell.output({ "make", "BUILD=" .. (os.getenv("SCENEGRAPH_BUILD") or "build"), ... })
  end

  local function run(command)
    local env = installed.environment({
      PKG_CONFIG_PATH = prefix .. "/lib/pkgconfig",
      LD_LIBRARY_PATH = prefix .. "/lib",
      PREFIX = prefix,
      HOSTS = shell.root .. "/spec/install/hosts",
      EXAMPLE = shell.root .. "/scripts/examples/host",
    })
    return shell.output(command, { cwd = folder.root, env = env })
  end

  local function compile(source, packages)
    run(("%s -Wall -Wextra -Wpedantic -Werror -o host %s"):format(source, packages))
  end

  local function files_under(root)
    return installed.sorted_lines(shell.output("find . ! -type d", { cwd = root }))
  end

  setup(function()
    folder = temp.folder()
    prefix = folder:path("prefix")
    make("install", "PREFIX=" .. prefix, "LDCONFIG=true")
  end)

  teardown(function()
    folder:remove()
  end)

  it("stages under DESTDIR, and uninstall takes all of it back and nothing else", function()
    local stage = scoped(temp.folder())
    local where = { "DESTDIR=" .. stage:path("it's here"), "PREFIX=/opt/game" }
    stage:write("it's here/opt/game/lib/libother.a", "")
    make("install", table.unpack(where))
    assert.equal(#files_under(prefix) + 1, #files_under(stage.root))
    local pc = stage:read("it's here/opt/game/lib/pkgconfig/scenegraph.pc")
    assert.contains("prefix=/opt/game\n", pc)
    assert.not_contains(stage.root, pc)
    make("uninstall", table.unpack(where))
    assert.same({ "./it's here/opt/game/lib/libother.a" }, files_under(stage.root))
  end)

  it("gives a command that finds its own files", function()
    installed.assert_command_works(assert, prefix .. "/bin/scenegraph", folder)
  end)

  it("gives the shared library a soname, and pkg-config the version", function()
    assert.contains("[libscenegraph.so.1]", run('readelf -d "$PREFIX/lib/libscenegraph.so"'))
    assert.equal("2.0.0\n", run("pkg-config --modversion scenegraph"))
  end)

  it("does not link the module to a Lua of its own", function()
    assert.not_contains("liblua", run('readelf -d "$PREFIX/lib/lua/5.4/scenegraph.so"'))
  end)

  for file, table_flag in pairs({
    ["libscenegraph.so"] = "--dynamic",
    ["libscenegraph.a"] = "--extern-only",
    ["lua/5.4/scenegraph.so"] = "--dynamic",
  }) do
    it("exports the header's functions and no others from " .. file, function()
      local declared = {}
      local header = run('find "$PREFIX/include" -name "*.h" -exec cat {} +')
      for name in header:gmatch("\nSG_API [^(]-([%w_]+)%(") do
        declared[#declared + 1] = name
      end
      table.sort(declared)
      -- What the members of the archive call in each other has a prefix that no host will use. The
      -- shims also hold inline functions of C++, which the linker merges with a host's.
      local list = [[nm --defined-only %s "$PREFIX/lib/%s" | awk 'NF == 3 { print $3 }']]
        .. (file:find("%.a$") and " | grep -vE '^(scenegraph_|_Z|DW.ref|__clang_)'" or "")
      assert.is_true(#declared > 0)
      assert.same(declared, installed.sorted_lines(run(list:format(table_flag, file))))
    end)
  end

  it("holds one copy of the core in each library", function()
    for _, file in ipairs({ "libscenegraph.a", "libscenegraph.so" }) do
      local count = ('nm --defined-only "$PREFIX/lib/%s" | grep -c " sg_update$"'):format(file)
      assert.equal("1\n", run(count), file)
    end
  end)

  describe("serves a host without Lua", function()
    for name, build in pairs({
      ["in C"] = { "cc -std=c99", "$(pkg-config --cflags --libs scenegraph) -Wl,-z,now" },
      ["in C++"] = { "c++ -std=c++11 -x c++", "$(pkg-config --cflags --libs scenegraph)" },
      ["linked statically"] = { "cc -static", "$(pkg-config --static --cflags --libs scenegraph)" },
    }) do
      it(name, function()
        compile(build[1] .. ' "$HOSTS/plain.c"', build[2])
        assert.equal("500 200 0\n", run("./host"))
        assert.not_contains("liblua", run("ldd host || true"))
        assert.not_contains("lua_", run("nm host"))
      end)
    end

    it("that plays, blends and draws the example's characters", function()
      compile('cc "$EXAMPLE/characters.c"', "$(pkg-config --cflags --libs scenegraph)")
      assert.equal(
        "Arm: triangles 4, joints 2, instances 0, ends at x -1.00, y 1.25\n"
          .. "Fence: triangles 1, joints 0, instances 3, ends at x 2.00, y 1.00\n"
          .. "Arm: triangles 4, joints 2, instances 0, ends at x 2.47, y 2.38\n"
          .. "Fence: triangles 1, joints 0, instances 3, ends at x 5.00, y 1.00\n",
        run('./host "$EXAMPLE/../../../docs/arm.gltf"')
      )
    end)
  end)

  local ARCHIVES = {
    scenegraph = '-I"$PREFIX/include" "$PREFIX/lib/libscenegraph.a" -ljansson',
    lua = "$(pkg-config --cflags lua5.4) -l:liblua5.4.a",
  }
  local OWN_LUA = "$(pkg-config --cflags --libs scenegraph) " .. ARCHIVES.lua
  for name, packages in pairs({
    ["both shared"] = "$(pkg-config --cflags --libs scenegraph lua5.4) -Wl,--as-needed",
    ["both static"] = ARCHIVES.scenegraph .. " " .. ARCHIVES.lua,
    ["its own static Lua"] = OWN_LUA .. " -u luaL_openlibs",
  }) do
    describe("serves a host with Lua, " .. name .. ":", function()
      it("the example", function()
        compile('cc "$EXAMPLE/host.c"', packages .. " -lm")
        local output = run('LUA_PATH=none LUA_CPATH=none ./host "$EXAMPLE/sentry.lua"')
        assert.equal(installed.HOST_OUTPUT, output)
      end)

      it("one that owns the world and opens no standard library", function()
        compile('cc "$HOSTS/sandbox.c"', packages .. " -lm")
        assert.equal("B 3\n", run("./host"))
      end)
    end)
  end

  it(
    "unpacks compressed data in the static library only if the host links meshoptimizer",
    function()
      folder:write(
        "packed.gltf",
        [[{"asset":{"version":"2.0"},"extensionsRequired":["EXT_meshopt_compression"],"nodes":[{}],
      "animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}],
        "samplers":[{"input":0,"output":1}]}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"SCALAR"},
        {"bufferView":0,"componentType":5126,"count":1,"type":"VEC3"}],
      "bufferViews":[{"buffer":1,"byteLength":12,"extensions":{"EXT_meshopt_compression":
        {"buffer":0,"byteLength":3,"byteStride":12,"count":1,"mode":"ATTRIBUTES"}}}],
      "buffers":[{"byteLength":3,"uri":"data:;base64,AAAA"},{"byteLength":12}]}]]
      )
      compile('cc "$HOSTS/reader.c"', ARCHIVES.scenegraph .. " -lm")
      assert.contains("no meshoptimizer", run("./host packed.gltf"))
      compile(
        'cc "$HOSTS/reader.c"',
        ARCHIVES.scenegraph .. " -lm -Wl,--no-as-needed -lmeshoptimizer"
      )
      assert.contains("damaged", run("./host packed.gltf"))
    end
  )

  it("unpacks Draco in the static library only if the host asks for it", function()
    local draco = require("spec.gltf.draco")
    folder:write("quad.glb", draco.file(draco.EDGEBREAKER):glb())
    compile('cc "$HOSTS/reader.c"', ARCHIVES.scenegraph .. " -lm")
    assert.contains("no Draco", run("./host quad.glb"))
    compile(
      'cc "$HOSTS/reader.c"',
      ARCHIVES.scenegraph .. " -lm -u scenegraph_draco -ldraco -lstdc++"
    )
    assert.equal("\n", run("./host quad.glb"))
  end)

  it("navigates in the static library only if the host asks for it", function()
    compile('cc "$HOSTS/walker.c"', ARCHIVES.scenegraph .. " -lm")
    assert.contains("needs Recast", run("./host"))
    local recast = " -lm -u scenegraph_recast -lRecast -lDetour -lstdc++"
    compile('cc "$HOSTS/walker.c"', ARCHIVES.scenegraph .. recast)
    assert.equal("no error: 2 corners\n", run("./host"))
  end)

  it("tells a host whose link left Lua's libraries out how to keep them", function()
    compile('cc "$HOSTS/sandbox.c"', OWN_LUA .. " -lm")
    assert.contains({ "-u luaL_openlibs", "status 1" }, run("./host 2>&1; echo status $?"))
  end)

  it("holds a script's worlds to the example host's budget", function()
    compile('cc "$EXAMPLE/host.c"', "$(pkg-config --cflags --libs scenegraph lua5.4) -lm")
    folder:write(
      "greedy.lua",
      [[local top = require("scenegraph").world():Spawn{}
        for _ = 1, 20 do top:Clone{ Parent = top } end]]
    )
    local output = run("./host greedy.lua 2>&1; echo status $?")
    assert.contains({ "memory", " 0 bytes are still allocated", "status 1" }, output)
  end)
end)
