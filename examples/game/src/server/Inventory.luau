-- Turns the items that a player owns into Tools.

local Profiles = require(script.Parent.Profiles)

local tools = game:GetService("ServerStorage").Tools

local Inventory = {}

function Inventory.refill(player: Player)
	local data, backpack, character = Profiles.get(player), player:FindFirstChild("Backpack"), player.Character
	if not (data and backpack and character) then
		return
	end
	for _, item in data.items do
		if not (backpack:FindFirstChild(item) or character:FindFirstChild(item)) then
			tools[item]:Clone().Parent = backpack
		end
	end
end

return Inventory
