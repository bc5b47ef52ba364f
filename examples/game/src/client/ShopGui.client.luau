-- The coin counter, and a shop that opens with a button or the B key.

local MarketplaceService = game:GetService("MarketplaceService")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local UserInputService = game:GetService("UserInputService")

local Catalog = require(ReplicatedStorage.Shared.Catalog)

local player = game:GetService("Players").LocalPlayer
local ROW = UDim2.fromOffset(240, 48)

local function add(parent: Instance, className: string, name: string, properties: { [string]: any }): any
	local object: any = Instance.new(className)
	for property, value in properties do
		object[property] = value
	end
	object.Name, object.Parent = name, parent
	return object
end

local coins = player:WaitForChild("leaderstats"):WaitForChild("Coins")

local hud = add(player:WaitForChild("PlayerGui"), "ScreenGui", "Hud", { ResetOnSpawn = false })
local counter = add(hud, "TextLabel", "Coins", { Size = ROW })
local toggle = add(hud, "TextButton", "ToggleShop", { Size = ROW, Position = UDim2.fromOffset(0, 56), Text = "Shop" })
local shop = add(hud, "Frame", "Shop", {
	AnchorPoint = Vector2.new(0.5, 0.5),
	Position = UDim2.fromScale(0.5, 0.5),
	Size = UDim2.fromOffset(240, 160),
	Visible = false,
})
add(shop, "UIListLayout", "Layout", { Padding = UDim.new(0, 8) })
local status = add(shop, "TextLabel", "Status", { Size = ROW, Text = "" })

for item, price in Catalog.PRICES do
	add(shop, "TextButton", `Buy{item}`, { Size = ROW, Text = `{item}: {price} coins` }).Activated:Connect(function()
		status.Text = ReplicatedStorage.Buy:InvokeServer(item)
	end)
end
add(shop, "TextButton", "BuyCoins", { Size = ROW, Text = "More coins" }).Activated:Connect(function()
	MarketplaceService:PromptProductPurchase(player, Catalog.COIN_PACK.productId)
end)

local function toggleShop()
	shop.Visible = not shop.Visible
end
toggle.Activated:Connect(toggleShop)
UserInputService.InputBegan:Connect(function(input, isProcessed)
	if input.KeyCode == Enum.KeyCode.B and not isProcessed then
		toggleShop()
	end
end)

local function showCoins()
	counter.Text = `{coins.Value} coins`
end
coins.Changed:Connect(showCoins)
showCoins()
