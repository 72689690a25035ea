local luas = require("spec.luas.luas")
local scoped = require("spec.support.scoped")
local shell = require("spec.support.shell")
local temp = require("spec.support.temp")

local function scene(lua, ...)
  return shell.output(luas.words(lua, { "spec/luas/scene.lua", ... }))
end

for _, lua in ipairs(luas) do
  describe(lua.name, function()
    it("computes the same bits as the others", function()
      local printed = scene(lua)
      assert.equal(60, select(2, printed:gsub("transform{", "")))
      assert.equal(scene(lua == luas[1] and luas[2] or luas[1]), printed)
    end)

    it("saves a file that each of the others loads whole", function()
      local path = scoped(temp.folder()):path("saved.gltf")
      local saved = scene(lua, "save", path)
      for _, other in ipairs(luas) do
        assert.equal(saved, scene(other, "load", path), other.name)
      end
    end)

    it("refuses another's module, and names both", function()
      for _, other in ipairs(luas) do
        for _, module in ipairs(other ~= lua and { "scenegraph", "scenegraph.lineedit" } or {}) do
          local result = shell.run(luas.words(lua, { "-l", module, "-e", "" }, other))
          assert.equal(1, result.status)
          assert.contains(
            ("built for %s, but this is %s"):format(other.name, lua.name),
            result.stderr
          )
        end
      end
    end)
  end)
end
