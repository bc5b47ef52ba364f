--!strict
local lest = require("@lest")

local describe, it, expect = lest.describe, lest.it, lest.expect

describe("example", function()
	it("adds", function()
		expect(1 + 1).toBe(2)
	end)

	it("compares tables by their contents", function()
		expect(string.split("a,b", ",")).toEqual({ "a", "b" })
	end)
end)
