local Lest = require("@lest")
local World = require("@troupe/world")
local Helpers = require("./helpers")

local it, expect = Lest.it, Lest.expect
local join, coinsOf = Helpers.join, Helpers.coinsOf

local COIN_PACK = 1001

it("grants coins that are bought for Robux", function()
	local world = World.new()
	local ann = join(world:startServer(), "Ann", 1)

	ann:click(ann.gui.Hud.ToggleShop)
	ann:click(ann.gui.Hud.Shop.BuyCoins)
	ann:purchase(COIN_PACK)

	expect(coinsOf(ann)).toBe(600)
	expect(world.purchases:pending(1)).toEqual({})
end)

it("grants a receipt that comes twice only once", function()
	local world = World.new()
	local server = world:startServer()
	local ann = join(server, "Ann", 1)

	world.purchases:loseNextGrant()
	ann:purchase(COIN_PACK)
	ann:leave()

	expect(coinsOf(join(server, "Ann", 1))).toBe(600)
end)

-- `troupe --seeds 200` tries this under 200 mixes of lag and failed calls.
it("grants a purchase exactly once, whatever goes wrong", function()
	local world = World.new({ chaos = true })
	local server = world:startServer()
	local ann = join(server, "Ann", 1)

	ann:purchase(COIN_PACK)
	task.wait(30)
	ann:leave()
	ann = join(server, "Ann", 1)
	task.wait(30)

	expect(coinsOf(ann)).toBe(600)
end)
