return { calls = "group:NearestWithin(v, 99)" }
