--!strict
-- The receipts of developer products, from the purchase until a server has granted them.

local Presence = require("@troupe/roblox/cloud/presence")
local Roblox = require("@troupe/roblox/types")

local LOST_GRANT_CHANCE, REORDER_CHANCE = 0.15, 0.5

-- A server is not given a receipt again while its callback for it runs.
type Receipt = { info: Roblox.Fields, threads: { [Roblox.Realm]: thread } }
-- A handler of BindReceiptHandler is the one connection of its signal.
export type Binding = { signal: Roblox.Signal, products: { number }? }

return function(experience: Roblox.Experience): Roblox.Fields
	local enums = experience.home.enums
	local receipts: Roblox.Fields = { grantsToLose = 0 }
	local pending: { [number]: { Receipt } } = {}
	local bindings: { [Roblox.Realm]: { Binding } } = setmetatable({}, { __mode = "k" }) :: any

	-- The server's callback for a product, and the answer that means that it was granted.
	local function handlerOf(server: Roblox.Realm, productId: number): (Roblox.Fn?, any)
		local bound: Roblox.Fn? = nil
		for _, binding in bindings[server] or {} :: { Binding } do
			local connection = binding.signal.connections[1]
			if
				connection
				and (if binding.products then table.find(binding.products, productId) ~= nil else bound == nil)
			then
				bound = connection.handler
			end
		end
		if bound then
			return bound, enums.itemOf("ReceiptDecision", "Processed")
		end
		local callbacks = server.tree.service("MarketplaceService").callbacks
		return callbacks and callbacks.ProcessReceipt, enums.itemOf("ProductPurchaseDecision", "PurchaseGranted")
	end

	local function resolve(receipt: Receipt, subject: string)
		local list = pending[receipt.info.PlayerId]
		local index = table.find(list, receipt)
		if receipts.grantsToLose >= 1 then
			receipts.grantsToLose -= 1
			experience.record("fault", `lost grant, as asked: {subject}`)
		elseif index and not experience.chaos("lost grant", LOST_GRANT_CHANCE, subject) then
			table.remove(list, index)
		end
	end

	local function process(server: Roblox.Realm, receipt: Receipt)
		local info = receipt.info
		local handler, granted = handlerOf(server, info.ProductId)
		local subject = `{server.name}: the receipt of user {info.PlayerId} for product {info.ProductId}`
		if handler == nil then
			experience.record("service", `{subject} is acknowledged, as there is no ProcessReceipt`)
			resolve(receipt, subject)
			return
		end
		local running = receipt.threads[server]
		if running and coroutine.status(running) ~= "dead" then
			return
		end
		server.start(function()
			receipt.threads[server] = coroutine.running()
			local decision = handler(table.clone(info))
			experience.record(
				"service",
				`{subject} is {if decision == granted then "granted" else "not processed yet"}`
			)
			if decision == granted then
				resolve(receipt, subject)
			end
		end)
	end

	function receipts.bind(server: Roblox.Realm, binding: Binding)
		bindings[server] = bindings[server] or {}
		table.insert(bindings[server], binding)
	end

	-- Gives each of a user's unresolved receipts to the server, if they are still in it.
	function receipts.deliver(server: Roblox.Realm, userId: number)
		local list = table.clone(pending[userId] or {})
		if #list > 1 and experience.chaos("reordered receipts", REORDER_CHANCE, `user {userId}`) then
			table.insert(list, table.remove(list, 1) :: Receipt)
		end
		for _, receipt in list do
			experience.later(0, function()
				if
					not server.isStopped
					and Presence.clientIn(server, userId)
					and table.find(pending[userId], receipt)
				then
					process(server, receipt)
				end
			end)
		end
	end

	function receipts.add(userId: number, productId: number, price: number, placeId: number)
		local random, digits = experience.random("receipts"), {}
		for index = 1, 4 do
			digits[index] = string.format("%08x", random:NextInteger(0, 0xFFFFFFFF))
		end
		pending[userId] = pending[userId] or {}
		table.insert(pending[userId], {
			threads = {},
			info = {
				PurchaseId = table.concat(digits),
				PlayerId = userId,
				ProductId = productId,
				PlaceIdWherePurchased = placeId,
				CurrencySpent = price,
				CurrencyType = enums.itemOf("CurrencyType", "Robux"),
				ProductPurchaseChannel = enums.itemOf("ProductPurchaseChannel", "InExperience"),
				ReceiptType = enums.itemOf("ReceiptType", "DeveloperProduct"),
			},
		})
	end

	function receipts.pendingFor(userId: number): { Roblox.Fields }
		local infos = {}
		for index, receipt in pending[userId] or {} :: { Receipt } do
			infos[index] = table.clone(receipt.info)
		end
		return infos
	end

	return receipts
end
