return {
  calls = "group:NearestWithin(v, 99)",
  objects = "",
  extend = function() end,
}
