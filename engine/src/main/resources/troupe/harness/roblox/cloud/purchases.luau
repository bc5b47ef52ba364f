--!strict
-- What is for sale and who owns it: `world.purchases`, and what a player does with a purchase prompt.

local Gateway = require("@troupe/roblox/cloud/gateway")
local Presence = require("@troupe/roblox/cloud/presence")
local Roblox = require("@troupe/roblox/types")

local USUAL_PRICE = 100

-- By kind of item, which is the name of an Enum.InfoType.
local FINISHED: { [string]: string } = {
	Asset = "PromptPurchaseFinished",
	Bundle = "PromptBundlePurchaseFinished",
	GamePass = "PromptGamePassPurchaseFinished",
	Product = "PromptProductPurchaseFinished",
}

type Listing = { name: string?, description: string?, price: number?, icon: number?, forSale: boolean? }
type Prompt = { kind: string, id: number }

return function(experience: Roblox.Experience): Roblox.Fields
	local gateway = Gateway.new(experience, "MarketplaceService: HTTP 500 (Internal Server Error)")
	local controls, receipts = gateway.controls, experience.use("cloud/receipts")
	local listings: { [string]: { [number]: Listing } } = { Asset = {}, Bundle = {}, GamePass = {}, Product = {} }
	local owned: { [string]: boolean } = {}
	local prompts: { [number]: Prompt? } = {}
	local hooks, client = {}, {}
	local purchases: Roblox.Fields =
		{ gateway = gateway, listings = listings, world = { purchases = controls }, hooks = hooks, client = client }

	function purchases.owns(userId: number, kind: string, id: number): boolean
		return owned[`{userId} {kind} {id}`] == true
	end

	function purchases.infoOf(kind: string, id: number): Roblox.Fields
		local listing: Listing = listings[kind][id] or {}
		return {
			Name = listing.name or `{kind} {id}`,
			Description = listing.description or "",
			PriceInRobux = listing.price or USUAL_PRICE,
			IconImageAssetId = listing.icon or 0,
			IsForSale = listing.forSale ~= false,
			ProductId = id,
			TargetId = id,
			AssetId = if kind == "Asset" then id else 0,
			Creator = { CreatorType = "User", CreatorTargetId = 0, Id = 0, Name = "Creator", HasVerifiedBadge = false },
		}
	end

	function purchases.prompt(realm: Roblox.Realm, userId: number, kind: string, id: number)
		experience.record("service", `{realm.name}: user {userId} is prompted to buy {kind} {id}`)
		prompts[userId] = { kind = kind, id = id }
		if kind == "Product" then
			receipts.deliver(realm.server, userId)
		elseif kind == "GamePass" then
			listings.GamePass[id] = listings.GamePass[id] or {}
		end
	end

	local function finish(buyer: Roblox.Realm, kind: string, id: number, isBought: boolean)
		local userId = Presence.userOf(buyer)
		prompts[userId] = nil
		Presence.fire(buyer, "MarketplaceService", FINISHED[kind], function(player)
			return if kind == "Product" then userId else player, id, isBought
		end)
	end

	-- With no prompt, it is a purchase from the experience's Store tab.
	function client.purchase(buyer: Roblox.Realm, id: number)
		if type(id) ~= "number" then
			error("expected the id of a product or a pass, as in client:purchase(id)", 0)
		end
		local userId = Presence.userOf(buyer)
		local prompt = prompts[userId]
		local kind = if prompt and prompt.id == id
			then prompt.kind
			elseif listings.GamePass[id] then "GamePass"
			else "Product"
		local info = purchases.infoOf(kind, id)
		if not info.IsForSale or purchases.owns(userId, kind, id) then
			error(
				`user {userId} cannot buy {kind} {id}: {if info.IsForSale then "they own it" else "it is not for sale"}`,
				0
			)
		elseif kind == "Product" then
			receipts.add(userId, id, info.PriceInRobux, buyer.server.game.PlaceId)
			receipts.deliver(buyer.server, userId)
		else
			owned[`{userId} {kind} {id}`] = true
		end
		finish(buyer, kind, id, true)
	end

	function client.cancelPurchase(buyer: Roblox.Realm)
		local prompt = prompts[Presence.userOf(buyer)] or error("there is no purchase prompt to cancel", 0)
		finish(buyer, prompt.kind, prompt.id, false)
	end

	function hooks.joining(server: Roblox.Realm, player: Roblox.Node, options: Roblox.JoinOptions)
		local userId = server.tree.objectOf(player).UserId
		prompts[userId] = nil
		for _, id in options.passes or {} :: { number } do
			controls:givePass(userId, id)
		end
	end

	function hooks.joined(joined: Roblox.Realm)
		receipts.deliver(joined.server, Presence.userOf(joined))
	end

	function controls.setProduct(_: any, id: number, listing: Listing?)
		listings.Product[id] = listing or {}
	end

	function controls.setPass(_: any, id: number, listing: Listing?)
		listings.GamePass[id] = listing or {}
	end

	function controls.givePass(_: any, userId: number, id: number)
		owned[`{userId} GamePass {id}`] = true
	end

	function controls.ownsPass(_: any, userId: number, id: number): boolean
		return purchases.owns(userId, "GamePass", id)
	end

	function controls.prompted(_: any, userId: number): number?
		local prompt = prompts[userId]
		return prompt and prompt.id
	end

	function controls.pending(_: any, userId: number): { Roblox.Fields }
		return receipts.pendingFor(userId)
	end

	function controls.loseNextGrant(_: any, count: number?)
		receipts.grantsToLose = count or 1
	end

	return purchases
end
