local Lest = require("@lest")
local World = require("@troupe/world")
local Helpers = require("./helpers")

local it, expect = Lest.it, Lest.expect
local join, coinsOf, buy = Helpers.join, Helpers.coinsOf, Helpers.buy

it("sells a sword through the GUI", function()
	local ann = World.new():startServer():join({ name = "Ann", userId = 1 })
	local hud = ann.gui:WaitForChild("Hud")

	ann:click(hud.ToggleShop)
	ann:click(hud.Shop.BuySword)

	expect(hud.Shop.Status.Text).toBe("Thank you!")
	expect(hud.Coins.Text).toBe("50 coins")
	expect(ann.player.Backpack:FindFirstChild("Sword")).toBeTruthy()
end)

it("opens the shop with the B key", function()
	local ann = join(World.new():startServer(), "Ann", 1)
	expect(ann.gui.Hud.Shop.Visible).toBe(false)

	ann:press(Enum.KeyCode.B)

	expect(ann.gui.Hud.Shop.Visible).toBe(true)
end)

it("refuses a player who cannot pay", function()
	local world = World.new()
	world.dataStores:set("Profiles", "1", { data = { coins = 49, items = {}, receipts = {}, lastRewardDay = 0 } })
	local ann = join(world:startServer(), "Ann", 1)

	expect(buy(ann, "Sword")).toBe("Not enough coins")
	expect(coinsOf(ann)).toBe(49)
end)

it("charges once, whatever a client sends", function()
	local ann = join(World.new():startServer(), "Ann", 1)

	for _, item in { "Sword", "Sword", "Admin", -1, {} } do
		buy(ann, item)
	end

	expect(coinsOf(ann)).toBe(50)
	expect(#ann.player.Backpack:GetChildren()).toBe(1)
end)

it("gives the chest's reward once a day", function()
	local server = World.new():startServer()
	local ann, chest = join(server, "Ann", 1), server.game.Workspace.Chest

	ann:moveTo(chest.Position + Vector3.new(-5, 1, 0))
	ann:trigger(chest.Open)
	ann:trigger(chest.Open)
	expect(coinsOf(ann)).toBe(120)

	task.wait(24 * 60 * 60)
	ann:trigger(chest.Open)
	expect(coinsOf(ann)).toBe(140)
end)
