local JestGlobals = require("@DevPackages/JestGlobals")

JestGlobals.it("adds", function()
	JestGlobals.expect({ 1 + 1 }).toEqual({ 2 })
end)
