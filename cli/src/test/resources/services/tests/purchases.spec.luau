--# selene: allow(undefined_variable)
local World = require("@troupe/world")
local lest = require("@lest")
local it, expect = lest.it, lest.expect

local ANN = { name = "Ann", userId = 1 }

local function shop(world, decide)
	local server, receipts = world:startServer(), {}
	server.game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
		table.insert(receipts, receipt)
		return decide(#receipts)
	end
	return server, receipts
end

it("delivers a receipt again on a join or a purchase, and never on a timer", function()
	local world = World.new()
	local server, receipts = shop(world, function(count)
		return Enum.ProductPurchaseDecision[if count < 3 then "NotProcessedYet" else "PurchaseGranted"]
	end)
	world.purchases:setProduct(9, { price = 25 })
	local ann = server:join(ANN)
	ann:purchase(9)
	task.wait(600)
	expect({ #receipts, receipts[1].PlayerId, receipts[1].CurrencySpent }).toEqual({ 1, 1, 25 })
	ann:leave()
	ann = server:join(ANN)
	expect(receipts[2].PurchaseId).toBe(receipts[1].PurchaseId)
	ann:purchase(10)
	expect({ #receipts, world.purchases:pending(1) }).toEqual({ 4, {} })
end)

it("gives another server a receipt whose grant was not recorded", function()
	local function grant()
		return Enum.ProductPurchaseDecision.PurchaseGranted
	end
	local world = World.new()
	world.purchases:loseNextGrant()
	local ann = shop(world, grant):join(ANN)
	ann:purchase(9)
	ann:leave()
	local other, receipts = shop(world, grant)
	other:join(ANN)
	expect({ #receipts, world.purchases:pending(1) }).toEqual({ 1, {} })
end)

it("prefers a bound receipt handler", function()
	local world, bound = World.new(), {}
	local server, receipts = shop(world, function() end)
	server.game.MarketplaceService:BindReceiptHandler(Enum.ReceiptType.DeveloperProduct, function(receipt)
		table.insert(bound, receipt.ProductId)
		return Enum.ReceiptDecision.Processed
	end, { 9 })
	local ann = server:join(ANN)
	ann:purchase(9)
	ann:purchase(10)
	expect({ bound, receipts[1].ProductId, #world.purchases:pending(1) }).toEqual({ { 9 }, 10, 1 })
end)

it("sells a pass through a prompt, once", function()
	local world, finished = World.new(), {}
	local server = world:startServer()
	local ann = server:join({ name = "Ann", userId = 1, passes = { 4 } })
	for _, realm in { server, ann } do
		realm.game:GetService("MarketplaceService").PromptGamePassPurchaseFinished:Connect(function(player, ...)
			table.insert(finished, { player.Parent == realm.game.Players, ... })
		end)
	end
	local market = server.game.MarketplaceService
	expect({ market:UserOwnsGamePassAsync(1, 4), market:UserOwnsGamePassAsync(1, 5) }).toEqual({ true, false })
	market:PromptGamePassPurchase(ann.player, 5)
	ann:cancelPurchase()
	market:PromptGamePassPurchase(ann.player, 5)
	ann:purchase(world.purchases:prompted(1))
	expect(finished).toEqual({ { true, 5, false }, { true, 5, false }, { true, 5, true }, { true, 5, true } })
	expect(world.purchases:ownsPass(1, 5)).toBe(true)
	expect(function()
		ann:purchase(5)
	end).toThrow("they own it")
end)

it("awards a badge once, to a player who is there", function()
	local world = World.new()
	local server = world:startServer()
	local badges = server.game:GetService("BadgeService")
	server:join(ANN)
	expect({ badges:AwardBadge(1, 8), badges:AwardBadge(1, 8), badges:AwardBadge(2, 8) }).toEqual({ true, false, false })
	expect({ world.badges:has(1, 8), badges:UserHasBadgeAsync(1, 9) }).toEqual({ true, false })
end)
