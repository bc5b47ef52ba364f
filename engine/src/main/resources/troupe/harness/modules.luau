--!strict
-- A block's module cache and its `require`. Java resolves; the backend compiles.

local Types = require("@troupe/types")

export type Modules = {
	-- Values by module id, each boxed, since a module may return nil. A second item counts what it returned.
	cache: { [string]: { any } },
	resolve: (from: string, target: any) -> string,
	compile: Types.Loader,
	-- Runs a module, or gives what it returned before.
	load: (id: string) -> any,
	-- Whether a module whose load raised runs again at the next `require`, which in the engine it does not.
	retriesFailedLoads: boolean,
	-- Is given the globals of each module that has its own, between compiling and running it.
	onCompiled: ((own: Types.Globals) -> ())?,
	-- The `require` of the module `from`.
	require: (from: string, target: any) -> any,
	-- Makes `id` a module whose value is `value`.
	provide: (id: string, value: any) -> (),
	-- Makes `id` a module that runs `body` in place of a file.
	define: (id: string, body: () -> ...any) -> (),
}

local function boxed(...: any): { any }
	return { (...), select("#", ...) }
end

local Modules = {}

function Modules.new(backend: Types.Backend, host: Types.Host): Modules
	local modules = ({ cache = {} } :: any) :: Modules
	modules.retriesFailedLoads = not host.wantsOneValue
	local provided: { [string]: { any } } = {}
	local defined: { [string]: (() -> ...any)? } = {}
	-- Each running module's function and thread. A load that raised leaves its entry behind: catching
	-- the error to remove it would cost the error its traceback.
	local running: { [string]: { chunk: () -> ...any, thread: thread } } = {}
	local hasRun: { [string]: boolean? } = {}
	local hostResolve, fileOf = host.resolve, host.fileOf
	local task = host.task or backend.task
	local loading: string? = nil

	function modules.require(from, target)
		local id = modules.resolve(from, target)
		local value = modules.load(id)
		local box = if host.wantsOneValue then modules.cache[id] else nil
		if box and box[2] and box[2] ~= 1 then
			local file = if fileOf then fileOf(id) else id
			error(`Module code did not return exactly one value: {file} returned {box[2]}`, 0)
		end
		return value
	end

	local compile = backend.open({ shared = host.shared, require = modules.require })
	modules.compile = compile

	local function isRunning(id: string): boolean
		local entry = running[id]
		if entry == nil or coroutine.status(entry.thread) == "dead" then
			return false
		end
		local level, fn = 0, nil
		repeat
			fn = debug.info(entry.thread, level, "f")
			level += 1
		until fn == nil or fn == entry.chunk
		return fn ~= nil
	end

	function modules.resolve(from, target)
		local id = hostResolve and hostResolve(from, target)
		if id then
			return id
		elseif type(target) ~= "string" then
			error(`require takes a path such as "./module" here, but was given a {typeof(target)}`, 0)
		end
		return backend.ask(
			"resolve",
			from,
			target,
			if backend.name == "native" and loading ~= from then loading else nil
		)
	end

	function modules.provide(id, value)
		provided[id] = { value }
	end

	function modules.define(id, body)
		defined[id] = body
	end

	function modules.load(id)
		local box = modules.cache[id] or provided[id]
		if box then
			return box[1]
		end
		local library = backend.library and string.byte(id) == 64 and backend.library(id)
		if library then
			return library
		end
		while isRunning(id) do
			-- A thread that is merely suspended in the module will finish it.
			if task == nil or coroutine.status(running[id].thread) ~= "suspended" then
				error(`cyclic require detected at {id}`, 0)
			end
			task.wait()
		end
		box = modules.cache[id]
		if box then
			return box[1]
		elseif running[id] and not modules.retriesFailedLoads then
			error(`Requested module experienced an error while loading: {if fileOf then fileOf(id) else id}`, 0)
		end
		local own = if host.own and not defined[id] then host.own(id) else nil
		local chunk = defined[id] or compile(if fileOf then fileOf(id) else id, own, hasRun[id])
		if own and modules.onCompiled then
			modules.onCompiled(own)
		end
		hasRun[id] = true
		running[id] = { chunk = chunk, thread = coroutine.running() }
		local outer = loading
		loading = id
		local values = boxed(chunk())
		loading, running[id] = outer, nil
		modules.cache[id] = values
		return values[1]
	end

	return modules
end

return Modules
