--!strict
-- How many data store requests each server, and the whole experience, may make.

local Gateway = require("@troupe/roblox/cloud/gateway")
local Meter = require("@troupe/roblox/cloud/meter")
local Roblox = require("@troupe/roblox/types")

local QUEUE_LENGTH = 30
local SHARED_BASE = 300

-- Requests per minute. Roblox does not publish the size of a new server's `burst`.
type Limit = { base: number, perPlayer: number, burst: number, sharedPerPlayer: number }
local LIMITS: { [string]: Limit } = {
	StandardRead = { base = 60, perPlayer = 40, burst = 100, sharedPerPlayer = 40 },
	StandardWrite = { base = 60, perPlayer = 40, burst = 100, sharedPerPlayer = 20 },
	StandardList = { base = 5, perPlayer = 2, burst = 10, sharedPerPlayer = 2 },
	StandardRemove = { base = 60, perPlayer = 40, burst = 100, sharedPerPlayer = 40 },
	RemoveVersionAsync = { base = 5, perPlayer = 2, burst = 10, sharedPerPlayer = 2 },
	OrderedRead = { base = 60, perPlayer = 40, burst = 100, sharedPerPlayer = 40 },
	OrderedWrite = { base = 30, perPlayer = 5, burst = 50, sharedPerPlayer = 20 },
	OrderedList = { base = 5, perPlayer = 2, burst = 10, sharedPerPlayer = 2 },
	OrderedRemove = { base = 30, perPlayer = 5, burst = 50, sharedPerPlayer = 40 },
}

local OLD_KINDS: { [string]: string } = {
	GetAsync = "StandardRead",
	GetSortedAsync = "OrderedList",
	GetVersionAsync = "StandardRead",
	ListAsync = "StandardList",
	OnUpdate = "StandardRead",
	SetIncrementAsync = "StandardWrite",
	SetIncrementSortedAsync = "OrderedWrite",
}

local DROP_CODES: { [string]: number } =
	{ GetAsync = 301, SetAsync = 302, IncrementAsync = 303, UpdateAsync = 304, GetSortedAsync = 305, RemoveAsync = 306 }

-- Below zero, `left` counts the requests in the queue.
type Budget = { base: number, perPlayer: number, left: number, at: number }

-- A `kind` is the name of an Enum.DataStoreRequestType.
export type DataBudgets = {
	left: (server: Roblox.Realm, kind: string) -> number,
	configure: (server: Roblox.Realm, kind: string, base: number, perPlayer: number) -> (),
	-- Waits in the queue if the budget is spent, and raises if the queue is full too.
	spend: (server: Roblox.Realm, kind: string, method: string, key: string, amount: number?) -> (),
}

return function(experience: Roblox.Experience): DataBudgets
	local byServer: { [Roblox.Realm]: { [string]: Budget } } = setmetatable({}, { __mode = "k" }) :: any
	local shared: { [string]: Meter.Meter } = {}

	-- Gives the budget, refilled, and how fast it fills each second.
	local function budgetOf(server: Roblox.Realm, kind: string): (Budget, number)
		kind = OLD_KINDS[kind] or kind
		local budgets, limit, now = byServer[server] or {}, LIMITS[kind], experience.now()
		local budget = budgets[kind] or { base = limit.base, perPlayer = limit.perPlayer, left = limit.burst, at = now }
		byServer[server], budgets[kind] = budgets, budget
		local perMinute = budget.base + budget.perPlayer * #server.clients
		budget.left = math.max(budget.left, math.min(perMinute, budget.left + (now - budget.at) * perMinute / 60))
		budget.at = now
		return budget, perMinute / 60
	end

	local function left(server: Roblox.Realm, kind: string): number
		if kind == "UpdateAsync" then
			return math.min(left(server, "StandardRead"), left(server, "StandardWrite"))
		end
		return math.max(0, math.floor(budgetOf(server, kind).left))
	end

	local function configure(server: Roblox.Realm, kind: string, base: number, perPlayer: number)
		if kind == "UpdateAsync" or kind == "OnUpdate" then
			error(`The rate limit of {kind} cannot be configured`, 0)
		end
		-- The older kinds can only be lowered.
		local usual: string? = if kind == "GetVersionAsync" or kind == "RemoveVersionAsync"
			then "StandardList"
			else OLD_KINDS[kind]
		local most: { base: number, perPlayer: number } = if usual
			then LIMITS[usual]
			else { base = 10000, perPlayer = 200 }
		if base < 0 or base > most.base or perPlayer < 0 or perPlayer > most.perPlayer then
			error(
				`For {kind}, baseLimit must be from 0 to {most.base} and perPlayerLimit from 0 to {most.perPlayer}`,
				0
			)
		end
		local budget = budgetOf(server, kind)
		budget.base, budget.perPlayer = base, perPlayer
		budget.left = math.min(budget.left, base + perPlayer * #server.clients)
	end

	local function spend(server: Roblox.Realm, kind: string, method: string, key: string, amount: number?)
		local budget, perSecond = budgetOf(server, kind)
		if budget.left < 1 and (perSecond == 0 or math.ceil(-budget.left) >= QUEUE_LENGTH) then
			experience.record("service", `{server.name}: {method} of {key} is dropped, as the queue is full`)
			local code = DROP_CODES[method] or `{method}Throttle`
			error(`{code}: {method} request dropped. Request was throttled but queue was full.`, 0)
		end
		budget.left -= amount or 1
		if budget.left < 0 then
			experience.record("service", `{server.name}: {method} of {key} waits in the queue, as the budget is spent`)
			experience.travel(-budget.left / math.max(perSecond, 1 / 60))
		end
		shared[kind] = shared[kind] or Meter.new(experience.now)
		if
			not shared[kind](amount or 1, SHARED_BASE + LIMITS[kind].sharedPerPlayer * Gateway.playersOf(experience))
		then
			error(`{kind}ExperienceThrottled: {kind} request was throttled by experience limits.`, 0)
		end
	end

	return { left = left, configure = configure, spend = spend }
end
