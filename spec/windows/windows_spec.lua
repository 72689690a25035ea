local dir = require("pl.dir")
local examples = require("spec.manual.examples")
local installed = require("spec.install.installed")
local sg = require("scenegraph")
local shell = require("spec.support.shell")
local wine = require("spec.windows.wine")

local MINGW = "x86_64-w64-mingw32-"
local HOST = shell.root .. "/scripts/examples/host"
local BEST_KERNEL = sg.world():Stats().Kernel

local function script(name)
  return wine.path(shell.root .. "/spec/windows/" .. name)
end

describe("on Windows", function()
  local folder

  setup(wine.start)
  teardown(wine.stop)
  before_each(function()
    folder = examples.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function compile(...)
    local includes = { "-Isrc", "-Itests", "-I" .. wine.KIT .. "/include" }
    local words = { MINGW .. "gcc", "-Wall", "-Wextra", "-Werror", "-o", folder:path("a.exe"), ... }
    shell.output(table.move(includes, 1, #includes, #words + 1, words))
    return folder:path("a.exe")
  end
  local STATIC, JANSSON = wine.BUILD .. "/lib/libscenegraph.a", wine.KIT .. "/lib/libjansson.a"
  local LUA = wine.KIT .. "/bin/lua54.dll"

  it("the module chooses the kernel that it does here", function()
    local code = 'print(require("scenegraph").world():Stats().Kernel)'
    assert.equal(BEST_KERNEL .. "\n", wine.lua({ "-e", code }))
  end)

  it("no vector instruction needs an aligned stack", function()
    local code = shell.output({ MINGW .. "objdump", "-d", wine.BUILD .. "/scenegraph.dll" })
    assert.contains("%ymm", code)
    assert.is_nil(code:match("\tvmov[dq]*a[^\n]*%([^\n]*"))
  end)

  local pages = dir.getfiles("docs", "*.md")
  table.insert(pages, "README.md")
  for _, page in ipairs(pages) do
    for _, kernel in ipairs({ BEST_KERNEL, BEST_KERNEL ~= "portable" and "portable" or nil }) do
      it(page .. " prints what it shows, on the kernel " .. kernel, function()
        local options = { cwd = folder.root, env = { SCENEGRAPH_KERNEL = kernel } }
        local words = { script("examples.lua"), wine.path(shell.root), page }
        assert.equal("done\n", wine.lua(words, options))
      end)
    end
  end

  it("every kernel gives the bits that it does on Linux", function()
    local program = compile(
      "-O1",
      "-fno-math-errno", -- MinGW's own sqrt rounds twice
      "-ffp-contract=off",
      "-Dsetenv(name,value,replace)=_putenv_s(name,value)",
      "tests/programs/determinism.c",
      "tests/support/kernels.c",
      "tests/support/random.c",
      "tests/support/scripted_scene.c",
      wine.BUILD .. "/lib/merged/engine.o",
      JANSSON
    )
    assert.matches(BEST_KERNEL .. " +%x+ ok", wine.output({ program }))
  end)

  it("the example host runs on the static library", function()
    local program = compile(HOST .. "/host.c", STATIC, JANSSON, LUA)
    assert.equal(installed.HOST_OUTPUT, wine.output({ program, wine.path(HOST .. "/sentry.lua") }))
  end)

  it("the static library has an unwind table in which no two functions overlap", function()
    local program = compile(HOST .. "/host.c", STATIC, JANSSON, LUA)
    local headers = shell.output({ MINGW .. "objdump", "-p", program })
    local count, previous_end = 0, 0
    for first, last in headers:gmatch("\n %x+:\t(%x+) (%x+) %x+") do
      assert(tonumber(first, 16) >= previous_end, "an overlap at " .. first)
      count, previous_end = count + 1, tonumber(last, 16)
    end
    assert.is_true(count > 1000)
  end)

  it("the example host runs on the DLL", function()
    local program = compile(HOST .. "/host.c", wine.BUILD .. "/scenegraph.dll.a", LUA)
    shell.output({ "cp", wine.BUILD .. "/scenegraph.dll", folder.root })
    assert.equal(installed.HOST_OUTPUT, wine.output({ program, wine.path(HOST .. "/sentry.lua") }))
  end)

  it("a host needs no Lua", function()
    local program = compile("spec/install/hosts/plain.c", STATIC, JANSSON)
    assert.equal("500 200 0\n", wine.output({ program }, { env = { WINEPATH = false } }))
  end)

  it("paths take either slash, a drive and any letters, and the rules of files hold", function()
    local door = [[{"asset":{"version":"2.0"},"nodes":[{"name":"Door"}],
      "animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],
        "samplers":[{"input":0,"output":1}]}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"SCALAR"},
        {"bufferView":0,"componentType":5126,"count":1,"type":"VEC3"}],
      "bufferViews":[{"buffer":0,"byteLength":12}],"buffers":[{"byteLength":12,"uri":%q}]}]]
    for _, name in ipairs({
      "keys",
      "models/keys",
      "models/more/keys",
      "models2/keys",
      "модели 門/clé",
    }) do
      folder:write(name .. ".bin", ("\0"):rep(12))
    end
    for name, uri in pairs({
      ["models/door"] = "keys.bin",
      ["models/backslash"] = [[more\keys.bin]],
      ["models/parent"] = [[..\keys.bin]],
      ["models/sibling"] = "../models2/keys.bin",
      ["models/drive"] = wine.path(folder:path("keys.bin")),
      ["models/rooted"] = wine.path(folder:path("keys.bin")):sub(3),
      ["модели 門/door"] = "cl%C3%A9.bin",
    }) do
      folder:write(name .. ".gltf", door:format(uri))
    end
    local words = { script("paths.lua"), wine.path(folder.root) }
    assert.equal("done\n", wine.lua(words, { cwd = folder.root }))

    assert.equal("", shell.output({ "find", folder.root, "-name", "*.tmp" }))
    assert.contains("[0.5,1.25,2", folder:read("german.gltf"))
    assert.equal(
      "Door",
      assert(sg.world():Load(folder:path("модели 門/sauvé.glb"))).Nodes[1].Name
    )
  end)

  it("files are read and replaced on a volume that gives no final path", function()
    local platform = "src/platform/windows/"
    local program =
      compile("spec/windows/ram_disk.c", platform .. "names.c", platform .. "replace.c")
    folder:write("model", "old")
    assert.equal("done\n", wine.output({ program }, { cwd = folder.root }))
  end)

  it("the command finds its files, and works without line editing", function()
    shell.output({ "cp", "-R", "lua", "scripts", folder.root })
    shell.output({
      "install",
      "-D",
      wine.BUILD .. "/scenegraph.dll",
      folder:path("build/scenegraph.dll"),
    })
    folder:write("scène.gltf", folder:read("door.gltf"))
    local function run(input, ...)
      local env = { LUA_PATH_5_4 = false, LUA_CPATH_5_4 = false }
      return wine.lua(
        { [[scripts\scenegraph]], ... },
        { cwd = folder.root, env = env, input = input }
      )
    end
    assert.contains("Door", run("", "tree", [[.\scène.gltf]]))
    assert.contains({ "42", "target" }, run('6 * 7\r\nhelp("LookAt")\r\n'))
    run("", "view", "door.gltf", "-o", wine.path(folder:path("door.html")))
    assert.contains({ "<canvas", "Door" }, folder:read("door.html"))
  end)
end)
