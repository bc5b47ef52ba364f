--!strict
local Money = require("./money")
local lest = require("@lest")

local describe, it, expect = lest.describe, lest.it, lest.expect

describe("money", function()
	it("rounds a share to the nearest cent", function()
		expect(Money.percentOf(999, 15)).toBe(150)
	end)

	it("formats dollars and cents", function()
		expect(Money.format(1205)).toBe("$12.05")
		expect(Money.format(-50)).toBe("-$0.50")
	end)
end)
