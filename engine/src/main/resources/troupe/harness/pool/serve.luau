--!strict
-- Runs the blocks that Java sends, one after another, each with fresh modules and globals.

local Channel = require("@troupe/pool/channel")
local Chunks = require("@troupe/pool/chunks")
local Globals = require("@troupe/pool/globals")
local Libraries = require("@troupe/pool/libraries")
local Pool = require("@troupe/pool/types")
local Threads = require("@troupe/pool/threads")
local Types = require("@troupe/types")
local main = require("@troupe/main")

local function nothing() end

-- `server` and `modules` are what the `require` of `start.luau` works with.
return function(runtime: Pool.Runtime, mark: string, server: any, modules: { [string]: Chunks.Module })
	local channel = Channel.new(runtime, mark)
	local links: { [string]: { [string]: string } } = {}
	local libraries: { [string]: any } = {}
	local job: Types.Job, blockPrint: (...any) -> ()
	local isTainted, hasWritten = false, false

	local hooks: Pool.Hooks = {
		emit = channel.emit,
		taint = function()
			isTainted = true
		end,
		wrote = function()
			if not hasWritten then
				hasWritten, links = true, {}
				channel.emit("wrote")
			end
		end,
	}
	local threads = Threads.new(runtime.library(`@{runtime.name}/task`), hooks)
	local makeLibrary = Libraries.new(runtime, threads, hooks)

	local format = runtime.name == "lune" and runtime.library("@lune/stdio").format
	local globals = Globals.new(runtime, {
		print = function(...)
			if format then
				blockPrint(format(...))
			else
				blockPrint(...)
			end
		end,
		warn = if format
			then function(...)
				blockPrint("[WARN] " .. format(...))
			end
			else nil,
	})
	local chunks = Chunks.new(runtime, globals, modules)

	local function learn(briefing: Pool.Briefing)
		if briefing.reset then
			links = {}
		end
		for id, targets in briefing.links do
			links[id] = targets
		end
		chunks.add(briefing.files)
	end

	local function askJava(...: any): ...any
		local reply = channel.ask(...)
		learn(reply.briefing)
		if reply.error then
			error(reply.error, 0)
		end
		return table.unpack(reply.values, 1, reply.count)
	end

	function server.fetch(name: string): string
		return askJava("harness", name)
	end

	local backend: Types.Backend = {
		name = runtime.name,
		emit = channel.emit,
		task = threads.library,
		deadline = nothing,
		expired = nothing :: any,
	} :: any

	function backend.ask(question, ...)
		if question ~= "resolve" then
			return askJava(question, ...)
		end
		local from, target = ...
		local known = links[from]
		local id = known and known[target]
		if id == nil then
			id = askJava(question, from, target)
			if links[from] then
				links[from][target] = id
			end
		end
		return id
	end

	function backend.library(id)
		if libraries[id] == nil and (string.match(id, "^@lu[nt]e/") or string.match(id, "^@std/")) then
			libraries[id] = makeLibrary(id)
		end
		return libraries[id]
	end

	function backend.open(environment)
		server.require, blockPrint = environment.require, environment.shared.print
		local shared: Types.Globals? = nil
		if job.host ~= "plain" then
			local copy = globals.copy()
			copy._G = {}
			for name, value in environment.shared do
				copy[name] = value
			end
			shared, copy.require = copy, require
		end
		local inherit = { __index = shared }
		return function(id, own)
			if links[id] == nil then
				askJava("module", id)
			end
			if shared then
				return chunks.private(id, if own then setmetatable(own, inherit) :: any else shared)
			end
			return chunks.shared(id)
		end
	end

	local function run(order: any)
		local began = os.clock()
		job, libraries, hasWritten = order.job, {}, false
		server.spec = job.targets[1].path
		learn(order.briefing)
		chunks.begin(order)
		threads.begin()
		main(backend, job)
		isTainted = not threads.settle() or isTainted or not pcall(globals.restore)
		chunks.finish(os.clock() - began)
	end

	channel.emit("ready", true)
	repeat
		local order = runtime.read()
		if order then
			local ok, problem = xpcall(run, debug.traceback, order)
			if ok then
				channel.emit("ready", not isTainted)
			else
				channel.emit("crash", tostring(problem))
			end
		end
	until order == nil
end
