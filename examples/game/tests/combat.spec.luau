local Lest = require("@lest")
local World = require("@troupe/world")
local Helpers = require("./helpers")

local it, expect = Lest.it, Lest.expect
local join, coinsOf, buy = Helpers.join, Helpers.coinsOf, Helpers.buy

-- Ann holds a sword, and Bob stands this far from her.
local function duel(studs: number)
	local server = World.new():startServer()
	local ann, bob = join(server, "Ann", 1), join(server, "Bob", 2)
	buy(ann, "Sword")
	ann:equip("Sword")
	bob:moveTo(ann.player.Character:GetPivot().Position + Vector3.new(0, 0, studs))
	return ann, bob
end

it("hurts a player in reach, once in each cooldown", function()
	local ann, bob = duel(5)

	ann:useTool()
	ann:useTool()

	expect(bob.player.Character.Humanoid.Health).toBe(60)
end)

it("misses a player out of reach", function()
	local ann, bob = duel(20)

	ann:useTool()

	expect(bob.player.Character.Humanoid.Health).toBe(100)
end)

it("pays a bounty for a knockout, and the loser respawns", function()
	local ann, bob = duel(5)

	for _ = 1, 3 do
		ann:useTool()
		task.wait(1)
	end

	expect(ann.gui.Hud.Coins.Text).toBe("75 coins")
	World.eventually(function()
		expect(bob.player.Character.Humanoid.Health).toBe(100)
	end)
	expect(coinsOf(bob)).toBe(100)
end)

it("gives the sword back after a respawn", function()
	local ann = duel(5)

	ann:reset()
	task.wait(10)

	expect(ann.player.Backpack:FindFirstChild("Sword")).toBeTruthy()
end)
