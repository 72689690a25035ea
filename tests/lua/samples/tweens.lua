return { calls = "", objects = "", extend = function() end }
