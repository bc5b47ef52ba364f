--!strict
-- Runs the blocks that Java sends, one after another, each with fresh modules and globals.

local Answers = require("@troupe/pool/answers")
local Channel = require("@troupe/pool/channel")
local Chunks = require("@troupe/pool/chunks")
local Globals = require("@troupe/pool/globals")
local Libraries = require("@troupe/pool/libraries")
local Pool = require("@troupe/pool/types")
local Probes = require("@troupe/probes")
local Threads = require("@troupe/pool/threads")
local Types = require("@troupe/types")
local collect = require("@troupe/pool/collect")
local doze = require("@troupe/pool/doze")
local main = require("@troupe/main")

-- A runtime's collector runs only as memory is allocated, so an idle process would hold on to all of this.
local MAX_HEAP_KB = 512 * 1024

local function nothing() end

type Running = { job: Types.Job, environment: Types.Environment }

-- The globals that stand for those of the running block, whichever it is.
local function forwarders(runtime: Pool.Runtime, modules: { [string]: Chunks.Module }, running: Running): Types.Globals
	local info = debug.info
	local format = runtime.name == "lune" and runtime.library("@lune/stdio").format
	local globals: Types.Globals = { [Probes.GLOBAL] = Probes.ofCaller }

	-- Resolves against the nearest module on the stack, so `pcall(require, path)` works too.
	function globals.require(target: any): any
		local source, level = info(2, "s"), 2
		while source ~= nil and modules[source] == nil do
			level += 1
			source = info(level, "s")
		end
		return running.environment.require(source or running.job.targets[1].path, target)
	end

	function globals.__troupeMark(...: any): ...any
		return running.environment.shared.__troupeMark(...)
	end

	function globals.print(...: any)
		if format then
			running.environment.shared.print(format(...))
		else
			running.environment.shared.print(...)
		end
	end

	if format then
		function globals.warn(...: any)
			globals.print("[WARN]", ...)
			local rejection, isFault = require("@troupe/thread_errors").rejectionIn((...))
			if rejection and isFault then
				-- It ends the thread that warns, which the runtime reports as it does any other.
				error(rejection.message, 0)
			end
		end
	end
	return globals
end

return function(runtime: Pool.Runtime, greeting: Pool.Greeting)
	local channel = Channel.new(runtime, greeting.mark)
	local task: Types.Task = runtime.library(`@{runtime.name}/task`)
	local libraries: { [string]: any } = {}
	local modules: { [string]: Chunks.Module } = {}
	local running: Running = {} :: any
	local loaded: { [string]: boolean? } = {}
	local isTainted, hasWritten, ranProgram = false, false, false

	local hooks: Pool.Hooks = {
		emit = channel.emit,
		taint = function()
			isTainted = true
		end,
		isTainted = function()
			return isTainted
		end,
		wrote = function()
			if not hasWritten then
				hasWritten = true
				channel.emit("wrote")
			end
		end,
		startsProgram = function(sharesOutput)
			if sharesOutput or not ranProgram then
				ranProgram = true
				channel.ask("program", sharesOutput)
			end
		end,
	}
	local threads = Threads.new(task, hooks)
	if runtime.readNow == nil then
		-- A question then yields, and its thread must not look stuck, or be overtaken by another's.
		local ask, isAsking = channel.ask, false
		local function answered(ok: boolean, reply: any): any
			isAsking = false
			return if ok then reply else error(reply, 0)
		end
		channel.ask = threads.tracked(function(...)
			while isAsking and coroutine.isyieldable() do
				task.wait()
			end
			isAsking = true
			return answered(pcall(ask, ...))
		end)
	end
	local makeLibrary = Libraries.new(runtime, threads, hooks)
	local fixed = forwarders(runtime, modules, running)
	if runtime.name == "lune" then
		fixed.coroutine, fixed.collectgarbage = threads.coroutine, collect
	end
	local globals = Globals.new(runtime, fixed)
	local chunks = Chunks.new(runtime, globals, modules)
	local answers = Answers.new(channel, chunks.add)
	greeting.fetch = answers.harness

	local function library(id: string): any
		if libraries[id] == nil and (string.match(id, "^@lu[nt]e/") or string.match(id, "^@std/")) then
			libraries[id] = makeLibrary(id)
		end
		return libraries[id]
	end

	local function open(environment: Types.Environment): Types.Loader
		running.environment = environment
		local inherit = nil
		-- The Explorer gives its modules locals too, so its projects cannot depend on anything else.
		local load: (string, Types.Globals) -> Pool.Chunk = if running.job.options.explorerRules
			then chunks.withLocals
			else chunks.private
		return function(id, own)
			answers.fetch(id, hasWritten)
			loaded[id] = running.job.coverage or nil
			if own == nil and running.job.host == "plain" then
				return chunks.shared(id)
			elseif inherit == nil then
				inherit = { __index = globals.with(environment.shared) }
				chunks.supplied(environment.shared)
			end
			chunks.supplied(own or {})
			return load(id, setmetatable(own or {}, inherit) :: any)
		end
	end

	local backend: Types.Backend = {
		name = runtime.name,
		emit = channel.emit,
		ask = answers.ask,
		open = open,
		library = library,
		task = threads.task,
		deadline = nothing,
		expired = nothing :: any,
	}

	-- A program that the block waits for may well be using the core.
	local function reportSleep()
		if not ranProgram then
			channel.emit("asleep")
		end
	end

	local function run(order: Pool.Order): ...any
		local began = os.clock()
		running.job, libraries, hasWritten, ranProgram = order.job, {}, false, false
		answers.begin(order.opening)
		chunks.begin(order)
		local dozer = doze(task, greeting.timerSlackSeconds, reportSleep)
		main(backend, order.job)
		-- lest waits for every thread, and hears its error. The Explorer waits for none.
		local patience = if order.job.options.explorerRules then 0 else order.job.timeoutMs / 1000
		isTainted = not threads.settle(patience) or isTainted or not pcall(globals.restore)
		coroutine.close(dozer)
		for id in loaded do
			channel.emit("probes", id, Probes.take(id))
		end
		table.clear(loaded)
		chunks.finish(os.clock() - began)
	end

	channel.emit("ready")
	local order = channel.receive()
	while order do
		local ok, problem = xpcall(run, debug.traceback, order)
		if ok then
			channel.emit("ready", not isTainted and gcinfo() < MAX_HEAP_KB)
		else
			channel.emit("crash", tostring(problem))
		end
		order = channel.receive()
	end
	runtime.library(`@{runtime.name}/process`).exit(0)
end
