--!strict
-- What the process knows of the project in this run. Each round trip to Java holds the block up, so
-- Java sends what it can foresee, and no answer is asked for twice.

local Channel = require("@troupe/pool/channel")
local Json = require("@troupe/json")
local Pool = require("@troupe/pool/types")

-- Which keys of a table lead to others, and so on down, or nil if none does.
local function shapeOf(values: any): any
	local shape = nil :: any
	for key, item in values do
		if type(item) == "table" then
			shape = shape or {}
			shape[key] = shapeOf(item) or false
		end
	end
	return shape
end

-- The asker may change what it is given. Every block copies the same long lists of children.
local function copyOf(values: any, shape: any): any
	local copy = table.clone(values)
	if shape then
		for key, inner in shape do
			copy[key] = copyOf(values[key], inner)
		end
	end
	return copy
end

local Answers = {}

function Answers.new(channel: Channel.Channel, addFiles: ({ [string]: Pool.File }) -> ())
	local answers = {}
	local links: { [string]: { [string]: string } } = {}
	local replies: { [string]: any } = {}

	local function learn(briefing: Pool.Briefing)
		if briefing.reset then
			links, replies = {}, {}
		end
		for id, targets in briefing.links do
			links[id] = targets
		end
		addFiles(briefing.files)
	end

	function answers.begin(opening: Pool.Opening)
		learn(opening.briefing)
		for _, item in opening.foreseen do
			replies[Json.message(table.unpack(item.question))] = item.reply
		end
	end

	local function replyTo(...: any): any
		local reply = channel.ask(...)
		if reply.error then
			error(reply.error, 0)
		elseif reply.briefing.files then
			learn(reply.briefing)
			reply.briefing = nil
		end
		return reply
	end

	function answers.harness(name: string): string
		return replyTo("harness", name).values[1]
	end

	-- Makes sure that the process has the module's source. It may have changed if `isSuspect`.
	function answers.fetch(id: string, isSuspect: boolean)
		if isSuspect or links[id] == nil then
			replyTo("module", id)
		end
	end

	local function recall(...: any): ...any
		local key = Json.message(...)
		local reply = replies[key] or replyTo(...)
		replies[key], reply.shape = reply, reply.shape or shapeOf(reply.values)
		return table.unpack(copyOf(reply.values, reply.shape), 1, reply.count)
	end

	-- The backend's `ask`.
	function answers.ask(question: string, ...: any): ...any
		if question == "resolve" then
			local from, target = ...
			local known = links[from]
			return known and known[target] or (recall(question, from, target))
		end
		return recall(question, ...)
	end

	return answers
end

return Answers
