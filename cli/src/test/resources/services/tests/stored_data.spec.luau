--# selene: allow(undefined_variable)
local World = require("@troupe/world")
local lest = require("@lest")
local it, expect = lest.it, lest.expect

local function storeIn(server)
	return server.game:GetService("DataStoreService"):GetDataStore("Coins")
end

it("fails a write before or after it takes effect", function()
	local world = World.new()
	local store = storeIn(world:startServer())
	world.dataStores:failNext(1)
	expect({ pcall(store.SetAsync, store, "k", 1) == false, world.dataStores:get("Coins", "k") }).toEqual({ true })
	world.dataStores:failNext(1, { afterWrite = true })
	local isSaved = pcall(store.UpdateAsync, store, "k", function()
		return 2
	end)
	expect({ isSaved, world.dataStores:get("Coins", "k") }).toEqual({ false, 2 })
end)

it("seeds an ordered store, which no client can open", function()
	local world = World.new()
	world.dataStores:set("Wins", 7, 3)
	local server = world:startServer()
	local wins = server.game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
	expect(wins:GetSortedAsync(true, 5):GetCurrentPage()).toEqual({ { key = "7", value = 3 } })
	local ann = server:join()
	expect(function()
		storeIn(ann)
	end).toThrow("can't be accessed from client")
end)

it("reports a transform that yields, and writes nothing", function()
	local world = World.new()
	local store = storeIn(world:startServer())
	local results = {}
	world:expectError("Callbacks cannot yield")
	world:servers()[1].game:BindToClose(function()
		results = { store:UpdateAsync("k", task.wait) }
	end)
	world:servers()[1]:shutdown()
	expect({ results, world.dataStores:get("Coins", "k") }).toEqual({ {} })
end)

it("loses no update between two servers under chaos, and repeats itself for a seed", function()
	local function play(seed)
		local world, attempts, confirmed, running = World.new({ seed = seed, chaos = true }), 40, 0, 2
		for _ = 1, running do
			local store = storeIn(world:startServer())
			task.spawn(function()
				for _ = 1, attempts / 2 do
					local isSaved = pcall(store.UpdateAsync, store, "k", function(old)
						return (old or 0) + 1
					end)
					confirmed += if isSaved then 1 else 0
				end
				running -= 1
			end)
		end
		World.eventually(function()
			expect(running).toBe(0)
		end, 120)
		local stored = world.dataStores:get("Coins", "k")
		expect(confirmed <= stored and stored <= attempts).toBe(true)
		return { failed = attempts - stored, unconfirmed = stored - confirmed }
	end
	local failed, unconfirmed = 0, 0
	for seed = 1, 5 do
		local outcome = play(seed)
		expect(play(seed)).toEqual(outcome)
		failed, unconfirmed = failed + outcome.failed, unconfirmed + outcome.unconfirmed
	end
	expect({ failed > 0, unconfirmed > 0 }).toEqual({ true, true })
end)

it("shares memory stores and messages between servers", function()
	local world, heard = World.new(), {}
	local one, two = world:startServer(), world:startServer()
	world.memoryStores:set("Bids", "sword", 5, 60, 1)
	expect({ two.game:GetService("MemoryStoreService"):GetSortedMap("Bids"):GetAsync("sword") }).toEqual({ 5, 1 })
	one.game:GetService("MemoryStoreService"):GetQueue("Matches"):AddAsync("Ann", 60)
	expect(world.memoryStores:queue("Matches")).toEqual({ "Ann" })
	two.game:GetService("MessagingService"):SubscribeAsync("news", function(message)
		table.insert(heard, message.Data)
	end)
	world.messaging:loseNext()
	one.game:GetService("MessagingService"):PublishAsync("news", "lost")
	one.game:GetService("MessagingService"):PublishAsync("news", "a")
	world.messaging:publish("news", "b")
	expect({ heard, world.messaging:sent("news") }).toEqual({ { "a", "b" }, { "lost", "a", "b" } })
end)

it("starts a server's os.clock far from zero, as ProfileStore's cooldown for messages needs", function()
	local server = World.new():startServer()
	local module = Instance.new("ModuleScript")
	module.Source = "return os.clock()"
	module.Parent = server.game:GetService("ServerStorage")
	expect(server:require(module) > 3600).toBe(true)
end)
