-- What the command asks of the operating system. src/lineedit answers when it is installed;
-- without it, as on Windows, there is no terminal, every character counts as one column wide, and
-- Ctrl-C is left to the Lua interpreter.

---@class sg.cli.Editor
---@field read fun(self: sg.cli.Editor, prompt: string): string|false|nil False for Ctrl-C.
---@field remember fun(self: sg.cli.Editor, line: string)

---@alias sg.cli.Completer fun(before_cursor: string): insert: string?, listing: string?

---@class sg.cli.System
---@field now fun(): number Seconds since some moment.
---@field is_terminal fun(file: file*): boolean
---@field columns fun(file: file*): integer
---@field character_width fun(code: integer): integer The columns that it takes on a terminal.
---@field has_failed fun(file: file*): boolean Whether any write failed, as one by `print` may.
---@field is_file fun(path: string): boolean Whether it leads to a regular file.
---@field is_replaceable fun(path: string): boolean False for a device, a pipe, a link or a folder.
---@field report_write_errors fun() Makes a closed pipe an error in place of a fatal signal.
---@field die_on_interrupt fun()
---@field catch_interrupts fun(of_the_library: function) Takes any C function of the module.
---@field take_interrupt fun(): boolean Whether Ctrl-C was pressed since this was last asked.
---@field interruptible fun(f: function, ...): boolean, ... `pcall`, in which Ctrl-C raises.
---@field wait_for_line fun(): boolean Waits for the terminal. False for Ctrl-C.
---@field read_input fun(seconds: number): string|false|nil What came in time; false for Ctrl-C.
---@field new_editor? fun(tab: sg.cli.Completer, history?: string, idle?: function): sg.cli.Editor

local found, native = pcall(require, "scenegraph.lineedit")
if found then
  return native --[[@as sg.cli.System]]
end

---@param value any
---@return function
local function always(value)
  return function()
    return value
  end
end

---@type sg.cli.System
return {
  now = os.clock,
  is_terminal = always(false),
  columns = always(80),
  character_width = always(1),
  has_failed = always(false),
  is_file = function(path)
    return not path:find("^/dev/")
  end,
  is_replaceable = always(false),
  report_write_errors = always(),
  die_on_interrupt = always(),
  catch_interrupts = always(),
  take_interrupt = always(false),
  interruptible = pcall,
  wait_for_line = always(true),
  read_input = function()
    return io.stdin:read("*L")
  end,
}
