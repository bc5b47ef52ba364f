-- Sells items for coins. A client can send anything, so the server checks all of it.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Catalog = require(ReplicatedStorage.Shared.Catalog)
local Inventory = require(script.Parent.Inventory)
local Profiles = require(script.Parent.Profiles)
local Wallet = require(script.Parent.Wallet)

function ReplicatedStorage.Buy.OnServerInvoke(player: Player, item: any): string
	local data, price = Profiles.get(player), Catalog.PRICES[item]
	if data == nil or price == nil then
		return "Not for sale"
	elseif table.find(data.items, item) then
		return "You have one already"
	elseif not Wallet.add(player, -price) then
		return "Not enough coins"
	end
	table.insert(data.items, item)
	Inventory.refill(player)
	return "Thank you!"
end
