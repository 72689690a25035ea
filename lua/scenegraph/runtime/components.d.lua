---@meta _
-- What src/lua/runtime offers to the library's own Lua. It trusts its arguments, but for those that
-- come straight from a script.

---@class sg.Native
---@field builtins sg.Definition[]
---@field builtin_methods table<string, table<string, function>> By the name of the class.
---@field OWN_VALUES lightuserdata The key of a built-in component's assigned values.
---@field RESUMED lightuserdata What a world resumes a task with.
---@field ticket_members table<string, table<string, function>> By the name of each kind of ticket.
---@field event_members table<string, function>
local native = {}

-- Classes

---Makes what C knows of a class.
---@param class sg.Class
---@param name string
---@param base userdata?
---@param builtin userdata?
---@param is_transform boolean
---@return userdata
function native.new_class(class, name, base, builtin, is_transform) end

---Brings that up to date.
---@param description userdata
---@param members table
---@param has_table_defaults boolean
---@param has_requirements any
function native.describe_class(description, members, has_table_defaults, has_requirements) end

---The same, for what saving and rewinding need.
---@param description userdata
---@param transient_fields table<string, true>
---@param has_transient_task any
---@param shared_defaults table
---@param is_built_in boolean?
---@param is_stand_in boolean?
function native.describe_storage(
  description,
  transient_fields,
  has_transient_task,
  shared_defaults,
  is_built_in,
  is_stand_in
)
end

---@param name string
---@param value any
function native.register(name, value) end

---Whether it is a table whose contents are copied, saved and rewound.
---@param value any
---@return boolean
function native.holds_state(value) end

---A `__call` that leaves all but plain fields to `careful`.
---@param description userdata
---@param metatable table
---@param special_keys table
---@param careful function
---@return function
function native.new_constructor(description, metatable, special_keys, careful) end

---@param description userdata
function native.hide_class_name(description) end

---@param class table
function native.set_transform_class(class) end

---The class that the value is.
---@param value any
---@return sg.Class?
function native.find_class(value) end

---The class of a component; nil for anything else.
---@param value any
---@return sg.Class
function native.class_of(value) end

---@param value any
---@return boolean
function native.is_callable(value) end

---Those that are on entities, in any world.
---@param class table
---@return table[]
function native.instances_of(class) end

-- Components

---The living entity that it is on.
---@param component table
---@return sg.Entity?
function native.owner_of(component) end

---After it has been given a hook of its own.
---@param component table
function native.refresh_hooks(component) end

---@param component table
function native.remove_from_entity(component) end

-- Built-in fields; see src/lua/runtime/accessors.c

---@param builtin userdata
---@param metatable table
function native.set_builtin_metatable(builtin, metatable) end

---@param description userdata
---@param fields table<string, lightuserdata>
---@param metatable table
---@param name string
---@param otherwise function
---@return function
function native.new_accessor(description, fields, metatable, name, otherwise) end

---@param component table
---@param given table
function native.set_fields(component, given) end

---@param component table
---@param only_used boolean?
---@return table
function native.list_fields(component, only_used) end

---@param builtin userdata
---@param field lightuserdata
---@param value any
---@return any
function native.check_default(builtin, field, value) end

---@param component table
function native.keep_record_values(component) end

---@param component table
---@param keys table<any, any>
function native.check_new_defaults(component, keys) end

---@param component table
---@param keys table<any, any>
function native.follow_new_defaults(component, keys) end

---Fills the duplicate of each table in `pending` with deep copies of its keys and values. `copies`
---says what stands for what in the copy, and is added to.
---@param pending table[]
---@param copies table
function native.fill_copies(pending, copies) end

-- Entities

---@param entity sg.Entity
---@return string[]
function native.list_tags(entity) end

---@param parent sg.Entity
---@param entities sg.Entity[]
---@param options any
function native.add_entities(parent, entities, options) end

-- Tasks. Each wait yields, and returns what the task was resumed with.

---@return any ...
function native.wait_for_tick() end

---@param seconds number
---@return any ...
function native.wait_for_time(seconds) end

---@param ticket userdata
---@return any ...
function native.wait_for_ticket(ticket) end

---@param event userdata
---@return any ...
function native.wait_for_signal(event) end

---Whether a signal of that event is queued for the running task.
---@param event any
---@return boolean
function native.has_signal(event) end

---@return any ... The values of the oldest signal that is queued for the running task.
function native.take_signal() end

---Waits for `wake_parent`.
---@return any ...
function native.block() end

function native.wake_parent() end

---A message handler that notes the stack, for `take_stack`.
---@param raised any
---@return any raised
function native.trace(raised) end

---@return string? traceback
function native.take_stack() end

---Raises it with that stack in place of the caller's.
---@param raised any
---@param traceback string?
function native.raise_again(raised, traceback) end

---@param fn function
---@param ... any
function native.start_branch(fn, ...) end

function native.cancel_branches() end

---@param ticket userdata
---@return boolean
function native.is_done(ticket) end

---Whether both are of one world, and `a` started later.
---@param a userdata
---@param b userdata
---@return boolean
function native.is_younger(a, b) end

---@param ticket userdata
---@return boolean finished
---@return any ... A task's results.
function native.outcome_of(ticket) end

---@param event any
---@param list? sg.Subscribers To replace the one that it has.
---@return sg.Subscribers?
function native.subscribers_of(event, list) end

---Queues the signal for the tasks and routines that await the event.
---@param event any
---@param ... any
---@return sg.Subscribers?
function native.begin_signal(event, ...) end

---@param event userdata
---@param owner any
---@param what any
---@return userdata
function native.subscribe(event, owner, what) end

---@param subscription userdata
---@param failure string? That of an earlier subscriber, which is kept.
---@param ... any
---@return string? failure
function native.notify(subscription, failure, ...) end
