-- The list of the benchmark's rows. Each file under rows/ is a function that adds its own to it.

local contenders = require("contenders")

---@class bench.Figure : bench.Run
---@field name string which of the job's figures; one with "bytes" in its name is not a time
---@field peer_tolerance? number how far a peer's answer may be from ours, in place of its own

---@alias bench.Kind
---| "faster" # other / ours, which must be at least the target
---| "within" # ours / other, which must be at most the target
---| "share" # the same, as a percentage
---| "bytes" # the larger of the two, in bytes

---@class bench.Row
---@field id string what ONLY matches
---@field area string the file under rows/ that added it, which ONLY also names
---@field work string
---@field kind bench.Kind
---@field ours bench.Figure
---@field other bench.Figure
---@field against string
---@field must? number
---@field aim? number

---@class bench.Peer
---@field [1] string a contender
---@field [2]? number the Must
---@field [3]? number the Aim
---@field kind? bench.Kind "faster" unless given
---@field figure? string the peer's figure, where its name is not that of ours

---@param size integer
---@param areas string[]
---@return bench.Row[]
return function(size, areas)
  local rows, area = {}, nil

  ---@class bench.Sheet
  local sheet = { size = size, contender = contenders.add }

  ---One of our figures: by default the "time" of `job`, on the forest of `sheet.size` entities.
  ---@return bench.Figure
  function sheet.figure(job, name, shape, count)
    shape, count = shape or "forest", count or size
    return { who = "ours", job = job, name = name or "time", shape = shape, size = count }
  end

  ---The same figure from another contender.
  ---@param who string
  ---@param ours bench.Figure
  ---@return bench.Figure
  function sheet.by(who, ours)
    local theirs = sheet.figure(ours.job, ours.name, ours.shape, ours.size)
    theirs.who, theirs.tolerance, theirs.input = who, ours.peer_tolerance, ours.input
    return theirs
  end

  ---A row that compares any two figures.
  function sheet.row(id, work, kind, ours, other, against, must, aim)
    local added = { id = id, area = area, work = work, kind = kind, ours = ours, other = other }
    added.against, added.must, added.aim = against, must, aim
    rows[#rows + 1] = added
  end

  ---A row, ID/CONTENDER, for each peer that does the same job.
  ---@param ... bench.Peer
  function sheet.versus(id, work, ours, ...)
    for _, peer in ipairs { ... } do
      local who, theirs = peer[1], sheet.by(peer[1], ours)
      theirs.name = peer.figure or ours.name
      local kind, title = peer.kind or "faster", contenders.title(who)
      sheet.row(id .. "/" .. who, work, kind, ours, theirs, title, peer[2], peer[3])
    end
  end

  -- Makes a function that adds a row, ID/base, against the commit that BASE names; none without it.
  -- `must` and `aim` say how many times as fast as `release`. Without them, or against another
  -- commit, we must be no slower.
  local function versus_version(release)
    return function(id, work, ours, must, aim)
      if contenders.BASE_RELEASE ~= release then
        must, aim = nil, nil
      end
      if contenders.HAS_BASE then
        sheet.versus(id, work, ours, { "base", must or 1, aim })
      end
    end
  end
  sheet.versus_1_0, sheet.versus_1_1 = versus_version("1.0.0"), versus_version("1.1.0")

  for _, name in ipairs(areas) do
    area = name
    require("rows." .. name)(sheet)
  end
  return rows
end
