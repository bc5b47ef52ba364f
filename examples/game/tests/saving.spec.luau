local Lest = require("@lest")
local World = require("@troupe/world")
local Helpers = require("./helpers")

local it, expect = Lest.it, Lest.expect
local join, coinsOf, buy = Helpers.join, Helpers.coinsOf, Helpers.buy

it("keeps a purchase when the server shuts down", function()
	local world = World.new()
	local server = world:startServer()
	buy(join(server, "Ann", 1), "Sword")

	server:shutdown()
	local ann = join(world:startServer(), "Ann", 1)

	expect(coinsOf(ann)).toBe(50)
	expect(ann.player.Backpack:FindFirstChild("Sword")).toBeTruthy()
end)

it("loses at most a minute when the server crashes", function()
	local world = World.new()
	local server = world:startServer()
	buy(join(server, "Ann", 1), "Sword")

	task.wait(60)
	server:crash()

	expect(world.dataStores:get("Profiles", "1").data.coins).toBe(50)
end)

it("turns a player away in an outage, rather than starting them afresh", function()
	local world = World.new()
	world.dataStores:failNext(math.huge)

	local ann = world:startServer():join({ name = "Ann", userId = 1 })
	task.wait(60)

	expect(ann.kickMessage).toBe("Your data could not be loaded. Please rejoin.")
end)

-- `troupe --seeds 200` tries this under 200 mixes of lag and failed calls.
it("keeps a purchase on a quick rejoin to another server", function()
	local world = World.new({ chaos = true })
	local first, second = world:startServer(), world:startServer()
	local ann = join(first, "Ann", 1)
	buy(ann, "Sword")

	ann:leave()

	expect(coinsOf(join(second, "Ann", 1))).toBe(50)
end)
