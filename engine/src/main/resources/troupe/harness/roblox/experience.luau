--!strict
-- What the servers and clients of one world share: its seed, its clock, its chaos and its story.

local Roblox = require("@troupe/roblox/types")
local registries = require("@troupe/roblox/registries")

local FRAME = 1 / 60
local SETTLE_FRAMES = 60
-- A story keeps its latest entries, so that memory does not grow with virtual time.
local STORY_LENGTH = 200
local MAX_FAULT_IDS = 5000
local FIRST_FAULTS = 10

local Experience = {}

local function hashOf(text: string): number
	local hash = 0
	for index = 1, #text do
		hash = (hash * 31 + string.byte(text, index)) % 2 ^ 31
	end
	return hash
end

function Experience.new(home: Roblox.Realm, options: Roblox.WorldOptions): Roblox.Experience
	local scheduler = home.scheduler
	local experience = (
		{
			home = home,
			seed = options.seed or home.session.job.options.seed or 0,
			isChaotic = options.chaos == true,
			isStudio = options.studio == true,
			latency = options.latency or FRAME,
			servers = {},
			inFlight = 0,
			story = {},
			faults = {},
			firstFaults = {},
			now = home.globals.tick,
			clock = home.globals.time,
			began = scheduler.frame(),
			runsScripts = true,
			isOver = false,
			serversStarted = 0,
			lastUserId = 0,
		} :: any
	) :: Roblox.Experience
	local parts: Roblox.Fields, streams: Roblox.Fields = {}, {}
	local rolls: { [string]: number }, entries = {}, 0
	local onlyFaults: { string }? = home.session.job.options.onlyFaults
	local isAllowed: { [string]: boolean } = {}
	for _, id in onlyFaults or {} :: { string } do
		isAllowed[id] = true
	end

	function experience.use(module)
		if parts[module] == nil then
			parts[module] = (require :: any)(`@troupe/roblox/{module}`)(experience)
		end
		return parts[module]
	end

	function experience.random(purpose)
		streams[purpose] = streams[purpose] or home.globals.Random.new(hashOf(`{experience.seed} {purpose}`))
		return streams[purpose]
	end

	function experience.record(kind, text)
		local story = experience.story
		if #story == 2 * STORY_LENGTH then
			story = table.move(story, STORY_LENGTH + 1, #story, 1, {})
			experience.story = story
		end
		entries += 1
		local at = (scheduler.frame() - experience.began) * FRAME
		table.insert(story, { serial = entries, at = at, kind = kind, text = text })
	end

	function experience.chaos(kind, chance, subject)
		if not experience.isChaotic then
			return nil
		end
		local random = experience.random(`chaos {kind}`)
		local roll, size = random:NextNumber(), random:NextNumber()
		rolls[kind] = (rolls[kind] or 0) + 1
		local id = if roll < chance then `{kind} {rolls[kind]}` else nil
		if not id or (onlyFaults and not isAllowed[id]) then
			return nil
		end
		experience.record("fault", `{kind}: {subject}`)
		if #experience.faults < MAX_FAULT_IDS then
			table.insert(experience.faults, id)
		end
		if #experience.firstFaults < FIRST_FAULTS then
			table.insert(experience.firstFaults, experience.story[#experience.story])
		end
		return size
	end

	local function land(work: Roblox.Fn, ...: any)
		experience.inFlight -= 1
		work(...)
	end

	function experience.later(seconds, work, ...)
		experience.inFlight += 1
		scheduler.task.delay(seconds, scheduler.threadIn(experience.context, land), work, ...)
	end

	local function wake(thread: thread)
		if coroutine.status(thread) == "suspended" then
			scheduler.task.spawn(thread)
		end
	end

	function experience.travel(seconds)
		-- The timer is not the caller's own, so the count comes down even if the caller is cancelled.
		experience.later(seconds, wake, coroutine.running())
		scheduler.suspend()
	end

	function experience.settle()
		for _ = 1, SETTLE_FRAMES do
			scheduler.task.wait()
			if experience.inFlight == 0 then
				return
			end
		end
	end

	function experience.tell(hook, ...)
		for _, registry in registries do
			for _, module in registry.hooks[hook] or {} :: { string } do
				experience.use(module).hooks[hook](...)
			end
		end
	end

	return experience
end

return Experience
