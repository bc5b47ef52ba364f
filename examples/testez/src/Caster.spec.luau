--# selene: allow(undefined_variable)
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Caster = require(ReplicatedStorage.Shared.Caster)

return function()
	beforeEach(function(context)
		context.caster = Caster.new()
	end)

	describe("cast", function()
		it("refuses a spell that is cooling down", function(context)
			expect(context.caster.cast("fireball")).to.equal(true)
			expect(context.caster.cast("fireball")).to.equal(false)
			expect(context.caster.cast("blink")).to.equal(true)
		end)

		it("raises for an unknown spell", function(context)
			expect(function()
				context.caster.cast("meteor")
			end).to.throw("no spell named meteor")
		end)
	end)

	describe("Ready", function()
		it("fires when the cooldown ends", function(context)
			local began = os.clock()
			context.caster.cast("fireball")
			expect(context.caster.Ready:Wait()).to.equal("fireball")
			expect(os.clock() - began).to.be.near(30, 1)
		end)
	end)
end
