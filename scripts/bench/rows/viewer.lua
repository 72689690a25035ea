-- Recording a run for the viewer. Figures are for one kept tick, so skipping ticks gains nothing.

---@param sheet bench.Sheet
return function(sheet)
  if sheet.size < 10000 then
    return -- too few for a crowd, and the release takes half a minute over the swarm
  end
  local movers = sheet.figure("viewer.movers", "time", "forest", 10000)
  sheet.versus_1_0("view/record", "Record 10,000 moving entities, a tick", movers, 4)
  local swarm = sheet.figure("viewer.swarm", "bytes", "forest", 50000)
  sheet.versus_1_0("view/page", "The swarm's page, a tick", swarm, 4)
end
