-- Writes Lua files as C data, so that the module needs no Lua files on disk.
-- Usage: lua5.4 scripts/embed.lua lua/scenegraph/runtime/*.lua > scripts.c

---@param path string
---@return string
local function module_name(path)
  return (path:gsub("^lua/", ""):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", "."))
end

print('#include "lua/support/module.h"')
local entries = {}
for index, path in ipairs(arg) do
  local file = assert(io.open(path, "rb"))
  local source = file:read("*a")
  file:close()
  assert(load(source, "@" .. path))
  local bytes = source:gsub(".", function(char)
    return char:byte() .. (char == "\n" and ",\n" or ",")
  end)
  print(("static const unsigned char source_%d[] = {\n%s0};"):format(index, bytes))
  local name = module_name(path)
  entries[index] = ('{"%s", "=%s", source_%d, %d},\n'):format(name, name, index, #source)
end
print(("const sgl_script sgl_scripts[] = {\n%s{0}};"):format(table.concat(entries)))
