--!strict
local lest = require("@lest")
local sum = require("./sum")

lest.it("prints and takes a snapshot", function()
	print("hello")
	lest.expect({ sum(3) }).toMatchSnapshot()
end)

lest.xit("is skipped")

lest.it("fails", function()
	lest.expect({ name = "a name that is long enough to be shown in a diff", total = sum(2) }).toEqual({ total = 4 })
end)
