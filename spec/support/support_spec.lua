local memory = require("spec.support.memory")
local random = require("spec.support.random")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local function fails(check, ...)
  assert.is_false((pcall(check, ...)))
end

describe("the specs' own helpers", function()
  it("tell close numbers from others", function()
    assert.close({ 1, 2 }, { 1, 2 + 1e-12 })
    assert.close(1, 1.05, 0.1)
    for _, wrong in ipairs({ 1.001, 0 / 0, "1", { 1, 1 }, {} }) do
      fails(function()
        assert.close(1, wrong)
      end)
    end
  end)

  it("want an error with every text", function()
    assert.equal("a (b) c", assert.raises({ "a (", "c" }, error, "a (b) c", 0))
    fails(function()
      assert.raises({ "a", "d" }, error, "a b c", 0)
    end)
    fails(function()
      assert.raises("a", tostring, "a")
    end)
  end)

  it("run a command in a folder that is then removed", function()
    local folder = temp.folder()
    folder:write("a/it's", "file ")
    local options = { cwd = folder:path("a"), input = "input", env = { WORD = "a b" } }
    local result = shell.run([[cat "it's" -; echo "$WORD" >&2; exit 3]], options)
    assert.same({ status = 3, stdout = "file input", stderr = "a b\n" }, result)
    assert.equal(_VERSION .. "\n", shell.output({ shell.lua, "-e", "print(_VERSION)" }))
    folder:remove()
    assert.is_nil((io.open(folder.root)))
  end)

  it("end a test whose sample is absent: as pending, or as an error if CI requires it", function()
    local folder = scoped(temp.folder())
    local spec = folder:write(
      "absent_spec.lua",
      [[local shared = require("spec.support.shared")
        describe("the fox", function()
          it("needs a sample", function() assert.is_nil(shared.path("no such sample")) end)
        end)]]
    )
    local function outcome(ci, list)
      local env = { CI = ci, SCENEGRAPH_SKIPPED = list }
      env[shell.LUA_PATH], env[shell.LUA_CPATH] = package.path, package.cpath
      return shell.run({ shell.lua, arg[0], "--output=plainTerminal", spec }, { env = env }).stdout
    end
    local pending = "0 successes / 0 failures / 0 errors / 1 pending"
    assert.contains(pending, outcome(false, false))
    assert.contains("0 successes / 0 failures / 1 error / 0 pending", outcome("true", false))
    assert.contains(pending, outcome("true", folder:path("skipped")))
    assert.equal(spec .. "\tthe fox needs a sample\n", folder:read("skipped"))
  end)

  it("repeat a seeded sequence", function()
    assert.same(random.new(1):numbers(4), random.new(1):numbers(4))
    assert.not_same(random.new(1):numbers(4), random.new(2):numbers(4))
  end)

  it("count garbage", function()
    assert.equal(0, memory.allocated(os.clock))
    assert.is_true(memory.allocated(table.pack, 10) > 10)
  end)
end)
