-- Turns what was typed into a function.

local CHUNK_NAME = "=input"

---Makes the caller's locals global, so that a pasted script works line by line.
local function keep_locals()
  for index = 1, math.huge do
    local name, value = debug.getlocal(2, index --[[@as integer]])
    if not name then
      return
    elseif name:find("^[%a_]") then
      rawset(_G, name, value)
    end
  end
end

---@param problem string?
---@return boolean
local function is_unfinished(problem)
  return problem ~= nil and problem:find("<eof>'?$") ~= nil
end

---@param source string
---@return function? chunk It returns the values of an expression.
---@return string? problem
---@return boolean? unfinished More lines may mend it.
return function(source)
  local expression, expression_problem = load("return " .. source, CHUNK_NAME, "t")
  if expression then
    return expression
  end
  local statements, problem = load(source, CHUNK_NAME, "t")
  if not statements then
    if is_unfinished(expression_problem) then
      return nil, expression_problem, true
    end
    local begins_as_value = source:find("^%s*[%d{\"'#~-]") and not source:find("^%s*%-%-")
    return nil, begins_as_value and expression_problem or problem, is_unfinished(problem)
  end
  -- The compiler folds a constant away, which would leave no local to keep.
  local unfolded = source:gsub("^(%s*local%s[%w_%s,<>]-)<const>(%s*=)", "%1%2")
  local keeping = load(unfolded .. "\n;(...)()", CHUNK_NAME, "t")
  return keeping and function()
    return keeping(keep_locals)
  end or statements
end
