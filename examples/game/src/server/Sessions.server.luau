-- Loads data when a player joins, and saves it now and then, when they leave, and when the server closes.

local Players = game:GetService("Players")

local Inventory = require(script.Parent.Inventory)
local Profiles = require(script.Parent.Profiles)
local Wallet = require(script.Parent.Wallet)

local AUTOSAVE_SECONDS = 60

Players.PlayerAdded:Connect(function(player)
	local data = Profiles.load(player)
	if data == nil then
		player:Kick("Your data could not be loaded. Please rejoin.")
		return
	end
	Wallet.show(player, data)
	Inventory.refill(player)
	player.CharacterAdded:Connect(function()
		Inventory.refill(player)
	end)
end)

Players.PlayerRemoving:Connect(Profiles.release)
game:BindToClose(Profiles.waitForWrites)

while true do
	task.wait(AUTOSAVE_SECONDS)
	for _, player in Players:GetPlayers() do
		task.spawn(Profiles.save, player)
	end
end
