-- Grants coins that were bought for Robux, exactly once. Roblox may send a receipt any number of times.

local MarketplaceService = game:GetService("MarketplaceService")
local Players = game:GetService("Players")

local Catalog = require(game:GetService("ReplicatedStorage").Shared.Catalog)
local Profiles = require(script.Parent.Profiles)
local Wallet = require(script.Parent.Wallet)

local Decision = Enum.ProductPurchaseDecision

function MarketplaceService.ProcessReceipt(receipt: { [string]: any }): Enum.ProductPurchaseDecision
	local player = Players:GetPlayerByUserId(receipt.PlayerId)
	while player and player.Parent and Profiles.get(player) == nil do
		task.wait()
	end
	local data = player and Profiles.get(player)
	if player == nil or data == nil or receipt.ProductId ~= Catalog.COIN_PACK.productId then
		return Decision.NotProcessedYet
	end
	if not table.find(data.receipts, receipt.PurchaseId) then
		table.insert(data.receipts, receipt.PurchaseId)
		Wallet.add(player, Catalog.COIN_PACK.coins)
	end
	return if Profiles.save(player) then Decision.PurchaseGranted else Decision.NotProcessedYet
end
