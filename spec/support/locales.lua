-- Locales whose decimal point is not a full stop. Only their numbers are defined, which is quick.
local shell = require("spec.support.shell")

local locales = {}

-- de_DE's comma, and the two bytes of ps_AF's Arabic separator.
locales.POINTS = { de_DE = ",", ps_AF = "\217\171" }

local CHARACTERS = [[
<code_set_name> UTF-8
<escape_char> /
<mb_cur_min> 1
<mb_cur_max> 2
CHARMAP
<U0000>..<U007F> /x00
<U066B> /xd9/xab
END CHARMAP
]]
local NUMBERS = 'LC_NUMERIC\ndecimal_point "%s"\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'

-- Makes one of POINTS in a temporary folder, and returns the environment of a program in which
-- os.setlocale("", "numeric") chooses it.
function locales.environment(folder, name)
  local map = folder:write("characters", CHARACTERS)
  local source = folder:write("numbers", NUMBERS:format(name == "ps_AF" and "<U066B>" or ","))
  -- It complains of the categories that are missing.
  shell.run({ "localedef", "--force", "-f", map, "-i", source, folder:path(name) })
  return { LOCPATH = folder.root, LC_NUMERIC = name, LC_ALL = false }
end

return locales
