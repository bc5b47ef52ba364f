--!strict
local lest = require("@lest")
local sum = require("@src/sum")

lest.describe("sum", function()
	for count = 1, 3000 do
		lest.it(`of {count}`, function()
			lest.expect(sum(count)).toBe(count * (count + 1) / 2)
		end)
	end
end)
