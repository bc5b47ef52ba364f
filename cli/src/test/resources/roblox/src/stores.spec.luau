--# selene: allow(undefined_variable, mixed_table)
local Lest = require("@lest")
local describe, it, expect = Lest.describe, Lest.it, Lest.expect

local DataStoreService = game:GetService("DataStoreService")
local MemoryStoreService = game:GetService("MemoryStoreService")

local function failureOf(fn, ...)
	local ok, message = pcall(fn, ...)
	expect(ok).toBe(false)
	return message
end

local function namesIn(pages, field)
	local names = {}
	while true do
		for _, item in pages:GetCurrentPage() do
			table.insert(names, item[field])
		end
		if pages.IsFinished then
			return names
		end
		pages:AdvanceToNextPageAsync()
	end
end

describe("a data store", function()
	it("keeps a copy as JSON, with its key info", function()
		local store, value = DataStoreService:GetDataStore("Copies"), { coins = 1, owned = { [7] = true } }
		local options = Instance.new("DataStoreSetOptions")
		options:SetMetadata({ tier = "gold" })
		local version = store:SetAsync(1, value, { 1 }, options)
		value.coins = 2
		local stored, info = store:GetAsync("1")
		expect(stored).toEqual({ coins = 1, owned = { ["7"] = true } })
		expect({ info.Version, info:GetUserIds(), info:GetMetadata() }).toEqual({ version, { 1 }, { tier = "gold" } })
		store:SetAsync(1, 5)
		expect(select(2, store:GetAsync(1)):GetMetadata()).toEqual({})
		expect((DataStoreService:GetDataStore("Copies", "other"):GetAsync(1))).toBeNil()
	end)

	it("refuses what the engine refuses, with its codes", function()
		local store = DataStoreService:GetDataStore("Refusals")
		for _, case in
			{
				{ "101", "", 1 },
				{ "102", string.rep("k", 51), 1 },
				{ "103", "k", workspace },
				{ "104", "k", { at = Vector3.zero } },
				{ "104", "k", { 1, mixed = true } },
				{ "104", "k", "\255" },
				{ "105", "k", string.rep("v", 4194303) },
				{ "512", "k", 1, { 1, 2, 3, 4, 5 } },
				{ "513", "k", 1, { "Ann" } },
			}
		do
			expect(string.sub(failureOf(store.SetAsync, store, table.unpack(case, 2)), 1, 3)).toBe(case[1])
		end
	end)

	it("runs a transform again when another write came between", function()
		local store, runs = DataStoreService:GetDataStore("Races"), 0
		for _ = 1, 2 do
			task.spawn(store.UpdateAsync, store, "k", function(old)
				runs += 1
				return (old or 0) + 1
			end)
		end
		task.wait(1)
		expect({ runs, (store:GetAsync("k")) }).toEqual({ 3, 2 })
		expect((store:UpdateAsync("k", function() end))).toBeNil()
		expect((store:IncrementAsync("k", 5))).toBe(7)
	end)

	it("serves a stale read for four seconds", function()
		local all, fresh = Instance.new("DataStoreOptions"), Instance.new("DataStoreGetOptions")
		expect({ all.AllScopes, fresh.UseCache }).toEqual({ false, true })
		all.AllScopes, fresh.UseCache = true, false
		local store, other = DataStoreService:GetDataStore("Cache"), DataStoreService:GetDataStore("Cache", "", all)
		store:SetAsync("k", 1)
		other:SetAsync("global/k", 2)
		expect((store:GetAsync("k"))).toBe(1)
		expect((store:GetAsync("k", fresh))).toBe(2)
		other:SetAsync("global/k", 3)
		task.wait(4)
		expect((store:GetAsync("k"))).toBe(3)
	end)

	it("keeps a removed key's version, and lists keys by the page", function()
		local store = DataStoreService:GetDataStore("Lists")
		local version = store:SetAsync("a1", "old")
		store:SetAsync("a2", 1)
		store:SetAsync("b", 1)
		expect((store:RemoveAsync("a1"))).toBe("old")
		expect((store:GetVersionAsync("a1", version))).toBe("old")
		expect(namesIn(store:ListVersionsAsync("a1", "Descending"), "IsDeleted")).toEqual({ true, false })
		expect(namesIn(store:ListKeysAsync("a", 1), "KeyName")).toEqual({ "a1", "a2" })
		expect(namesIn(store:ListKeysAsync("a", 0, "", true), "KeyName")).toEqual({ "a2" })
		expect(namesIn(DataStoreService:ListDataStoresAsync("Li"), "DataStoreName")).toEqual({ "Lists" })
	end)

	it("orders integers", function()
		local store = DataStoreService:GetOrderedDataStore("Wins")
		for key, wins in { ann = 3, bob = 9, cy = 5, di = 1 } do
			store:SetAsync(key, wins)
		end
		expect(namesIn(store:GetSortedAsync(false, 2, 2), "key")).toEqual({ "bob", "cy", "ann" })
		expect(store:BatchGetAsync({ "di", "ed" })).toEqual({ di = { value = 1 } })
		expect(failureOf(store.SetAsync, store, "ann", 1.5)).toContain("103")
	end)

	it("queues thirty requests past the budget and drops the next", function()
		local store, saved, dropped = DataStoreService:GetDataStore("Flood"), 0, {}
		local budget = DataStoreService:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.SetIncrementAsync)
		for key = 1, budget + 31 do
			task.spawn(function()
				local ok, message = pcall(store.SetAsync, store, key, 1)
				saved += if ok then 1 else 0
				dropped[#dropped + 1] = if ok then nil else string.sub(message, 1, 3)
			end)
		end
		task.wait(0.5)
		expect(saved <= budget + 1).toBe(true)
		task.wait(31)
		expect({ saved, dropped }).toEqual({ budget + 30, { "302" } })
	end)
end)

describe("a memory store", function()
	it("sorts by sort key and then key, and forgets what expires", function()
		local map = MemoryStoreService:GetSortedMap("Board")
		expect(map:SetAsync("none", 1, 60)).toBe(true)
		map:SetAsync("text", 2, 60, "a")
		map:SetAsync("high", 3, 60, 9)
		map:SetAsync("low", 4, 1, -1)
		local function keys(...)
			local found = {}
			for index, item in map:GetRangeAsync(...) do
				found[index] = item.key
			end
			return found
		end
		expect(keys(Enum.SortDirection.Ascending, 9)).toEqual({ "low", "high", "text", "none" })
		expect(keys(Enum.SortDirection.Descending, 2, nil, { sortKey = "a" })).toEqual({ "high", "low" })
		task.wait(1)
		expect(map:GetSizeAsync()).toBe(3)
	end)

	it("updates and lists a hash map, within its limits", function()
		local map = MemoryStoreService:GetHashMap("Locks")
		for _, key in { "a", "b", "a" } do
			map:UpdateAsync(key, function(old)
				return (old or 0) + 1
			end, 60)
		end
		expect(namesIn(map:ListItemsAsync(1), "value")).toEqual({ 2, 1 })
		expect(failureOf(map.UpdateAsync, map, "a", error, 60)).toContain("TransformCallbackFailed")
		expect(failureOf(map.SetAsync, map, "a", string.rep("v", 33000), 60)).toContain("ItemValueSizeTooLarge")
		map:SetAsync("c", string.rep("v", 30000), 60)
		map:SetAsync("d", string.rep("v", 30000), 60)
		expect(failureOf(map.SetAsync, map, "e", string.rep("v", 30000), 60)).toContain("TotalMemoryOverLimit")
	end)

	it("hides what a queue has given until it is removed or times out", function()
		local queue = MemoryStoreService:GetQueue("Matches", 5)
		queue:AddAsync("late", 60)
		queue:AddAsync("urgent", 60, 1)
		expect((queue:ReadAsync(3, true, 0))).toBeNil()
		local items, id = queue:ReadAsync(1)
		expect({ items, queue:GetSizeAsync(true) }).toEqual({ { "urgent" }, 1 })
		queue:RemoveAsync(id)
		expect((queue:ReadAsync(1))).toEqual({ "late" })
		expect((queue:ReadAsync(1))).toEqual({ "late" })
	end)
end)

it("hears its own messages, up to a kilobyte", function()
	local service, heard = game:GetService("MessagingService"), {}
	local connection = service:SubscribeAsync("news", function(message)
		table.insert(heard, message.Data)
	end)
	service:PublishAsync("news", { n = 1 })
	task.wait(0.1)
	connection:Disconnect()
	service:PublishAsync("news", 2)
	task.wait(0.1)
	expect(heard).toEqual({ { n = 1 } })
	expect(failureOf(service.PublishAsync, service, "news", string.rep("m", 1024))).toContain("1kB")
end)

it("reaches no network", function()
	local service = game:GetService("HttpService")
	expect(failureOf(service.GetAsync, service, "https://shop.invalid/?key=secret")).toBe(
		"HttpError: no route answers GET https://shop.invalid; add one with world.http:route(pattern, handler)"
	)
end)

it("translates with a table's entries", function()
	local strings = Instance.new("LocalizationTable")
	strings:SetEntries({ { Key = "hi", Source = "Hi {name}", Values = { fr = "Salut {name}" } } })
	expect(strings:GetTranslator("fr-fr"):FormatByKey("hi", { name = "Ann" })).toBe("Salut Ann")
	expect(script.Parent.strings:GetTranslator("fr"):FormatByKey("quote", { "Ann" })).toBe('Dis "salut", Ann')
	expect(strings:GetTranslator("de"):Translate(game, "Unknown")).toBe("Unknown")
end)
