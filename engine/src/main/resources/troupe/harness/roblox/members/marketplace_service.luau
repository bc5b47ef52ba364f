--!strict
-- MarketplaceService.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

local PRODUCTS_PER_PAGE = 50
local PROMPTS: { [string]: string } = {
	PromptBundlePurchase = "Bundle",
	PromptGamePassPurchase = "GamePass",
	PromptProductPurchase = "Product",
	PromptPurchase = "Asset",
}

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local purchases = realm.experience.use("cloud/purchases")
	local read = purchases.gateway.read

	local function owns(userId: number, kind: string, given: any): boolean
		local id = Arguments.whole(given, 2)
		return read(realm, `whether user {userId} owns {kind} {id}`, function()
			return purchases.owns(userId, kind, id)
		end)
	end

	for method, kind in PROMPTS do
		methods[method] = function(_, player: any, id: any)
			if realm.isClient and realm.nodes[player] ~= realm.localPlayer then
				error(`MarketplaceService:{method}() called from a local script, but not on the local player`, 0)
			end
			purchases.prompt(realm, Arguments.userOf(realm, player), kind, Arguments.whole(id, 2))
		end
	end

	for _, kind in { "Asset", "Bundle" } do
		methods[`PlayerOwns{kind}Async`] = function(_, player: any, id: any)
			return owns(Arguments.userOf(realm, player), kind, id)
		end
		methods[`PlayerOwns{kind}`] = methods[`PlayerOwns{kind}Async`]
	end

	function methods.UserOwnsGamePassAsync(_, userId: any, id: any)
		return owns(Arguments.whole(userId, 1), "GamePass", id)
	end

	function methods.GetProductInfoAsync(_, given: any, infoType: any)
		local id = Arguments.whole(given, 1)
		local kind = (realm.enums.itemOf("InfoType", infoType or "Asset") or error(
			"Unable to cast value to InfoType",
			0
		)).Name
		if purchases.listings[kind] == nil then
			realm.refuse(`MarketplaceService:GetProductInfoAsync for a {kind}`)
		end
		return read(realm, `GetProductInfo of {kind} {id}`, function()
			return if id > 0 then purchases.infoOf(kind, id) else error("MarketplaceService: HTTP 400 (Bad Request)", 0)
		end)
	end
	methods.GetProductInfo = methods.GetProductInfoAsync

	function methods.GetDeveloperProductsAsync()
		return Answers.listPages(realm, "StandardPages", PRODUCTS_PER_PAGE, function()
			return read(realm, "GetDeveloperProductsAsync", function()
				local products = {}
				for id in purchases.listings.Product do
					table.insert(products, purchases.infoOf("Product", id))
				end
				table.sort(products, function(one: any, other: any)
					return one.ProductId < other.ProductId
				end)
				return products
			end)
		end)
	end

	function methods.GetUserSubscriptionStatusAsync(_, player: any)
		return read(realm, `the subscriptions of user {Arguments.userOf(realm, player)}`, function()
			return { IsSubscribed = false, IsRenewing = false }
		end)
	end

	function methods.BindReceiptHandler(_, kind: any, handler: any, products: { number }?)
		Arguments.requireServer(realm, "BindReceiptHandler can only be called from the server")
		local signal = realm.signals.new("ReceiptHandler")
		if realm.enums.itemOf("ReceiptType", kind) == realm.enums.itemOf("ReceiptType", "DeveloperProduct") then
			realm.experience.use("cloud/receipts").bind(realm, { signal = signal, products = products })
		end
		return signal.object:Connect(Arguments.callback(handler, 2))
	end

	return { MarketplaceService = { methods = methods } }
end
