--!strict
-- The queues of MemoryStoreService.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_READ = 100
local POLL_SECONDS = 2

-- Numbers the items and the reads of every queue.
local serial = 0

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local now, memory = realm.experience.now, realm.experience.use("cloud/memory_stores")

	local function visibleIn(state: any): { any }
		local visible = {}
		for _, item in memory.list(state.items, memory.inQueueOrder) do
			if (item.hiddenUntil or 0) <= now() then
				table.insert(visible, item)
			end
		end
		return visible
	end

	function methods.AddAsync(node, value: any, seconds: any, priority: any)
		local state = Answers.stateOf(node)
		local item = memory.itemOf(0, Arguments.present(value, 1), Arguments.whole(seconds, 2), tonumber(priority) or 0)
		memory.request(realm, "write", `AddAsync to the queue {state.name}`, function()
			serial += 1
			item.key = serial
			memory.put(state.items, item)
		end)
	end

	function methods.GetSizeAsync(node, excludesInvisible: boolean?)
		local state = Answers.stateOf(node)
		return memory.request(realm, "read", `GetSizeAsync of the queue {state.name}`, function()
			return #(if excludesInvisible then visibleIn(state) else memory.list(state.items))
		end)
	end

	local function take(state: any, count: number, isAllOrNothing: boolean?): ({ any }?, string?)
		local items, values = visibleIn(state), {}
		if #items < (if isAllOrNothing then count else 1) then
			return nil, nil
		elseif math.min(count, #items) > 1 then
			memory.spend(math.min(count, #items) - 1)
		end
		serial += 1
		for index = 1, math.min(count, #items) do
			local item = items[index]
			item.hiddenUntil, item.readId = now() + state.invisibility, string.format("%032x", serial)
			values[index] = Storable.decode(realm, item.json)
		end
		return values, items[1].readId
	end

	function methods.ReadAsync(node, given: any, isAllOrNothing: boolean?, timeout: number?): ...any
		local state, count = Answers.stateOf(node), Arguments.whole(given, 1)
		if count < 1 or count > MAX_READ then
			error(`InvalidRequest: The count must be from 1 to {MAX_READ}.`, 0)
		end
		local deadline = if timeout and timeout >= 0 then now() + timeout else math.huge
		while true do
			local values, id = memory.request(realm, "write", `ReadAsync of the queue {state.name}`, function()
				return take(state, count, isAllOrNothing)
			end)
			if values or now() >= deadline then
				return values, id
			end
			realm.scheduler.task.wait(math.min(POLL_SECONDS, deadline - now()))
		end
	end

	function methods.RemoveAsync(node, given: any)
		local state, id = Answers.stateOf(node), Arguments.text(given, 1)
		memory.request(realm, "write", `RemoveAsync from the queue {state.name}`, function()
			for _, item in memory.list(state.items) do
				if item.readId == id and item.hiddenUntil > now() then
					memory.remove(state.items, item.key)
				end
			end
		end)
	end

	return { MemoryStoreQueue = { methods = methods } }
end
