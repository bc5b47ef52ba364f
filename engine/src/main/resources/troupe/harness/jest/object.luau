--!strict
-- The `jest` object. Mocks and timers are loaded when a spec first asks for them.

local Values = require("@troupe/jest/values")
local createRegistry = require("@troupe/jest/registry")
local createSeams = require("@troupe/jest/seams")

-- What a spec can change about how its tests run.
export type Settings =
	{ timeoutMs: number?, retries: number?, spiesAreFunctions: boolean?, mocksKeepErrorText: boolean? }

local function globalEnvOf(seams: createSeams.Seams): (any, { [any]: string })
	local math = { random = seams.real("math.random") }
	local globalEnv = { print = seams.real("print"), warn = seams.real("warn"), math = table.freeze(math) }
	return table.freeze(globalEnv), { [globalEnv :: any] = "", [math] = "math." }
end

return function(seams: createSeams.Seams, registry: createRegistry.Registry, settings: Settings): any
	local jest: any = { isMockFunction = Values.isMock }
	local globalEnv, prefixes = globalEnvOf(seams)
	local globalSpies: { [string]: any } = {}
	local loadedMocker: any, timers: any = nil, nil

	local function mocker(): any
		loadedMocker = loadedMocker
			or require("@troupe/jest/mocks").new(function()
				return settings.mocksKeepErrorText
			end)
		return loadedMocker
	end

	-- A spy on a global stays in place, and calls through again once it is reset with the rest.
	local function spyOnGlobal(library: any, key: any): any
		local name = `{prefixes[library]}{key}`
		local original = library[key]
		if type(original) ~= "function" then
			error(`cannot spy on {name}: jest.globalEnv has print, warn and math.random`, 3)
		end
		globalSpies[name] = globalSpies[name]
			or mocker().fn(original, function()
				globalSpies[name].mockImplementation(original)
			end)
		seams.fakes[name] = globalSpies[name]
		return globalSpies[name]
	end

	local function restoreGlobals()
		for name, spy in globalSpies do
			spy.mockImplementation(seams.real(name))
		end
	end

	jest.globalEnv = globalEnv

	function jest.fn(implementation: any)
		return mocker().fn(implementation)
	end

	function jest.spyOn(object: any, key: any): any
		if type(object) ~= "table" then
			local hint = if rawequal(object, seams.real("game")) then "; set mockDataModel in jest.config" else ""
			error(`jest.spyOn takes a table, but was given {typeof(object)}{hint}`, 2)
		end
		return if prefixes[object]
			then spyOnGlobal(object, key)
			else mocker().spyOn(object, key, settings.spiesAreFunctions)
	end

	function jest.clearAllMocks()
		mocker().clearAll()
		return jest
	end

	function jest.resetAllMocks()
		mocker().resetAll()
		restoreGlobals()
		return jest
	end

	function jest.restoreAllMocks()
		mocker().restoreAll()
		restoreGlobals()
		return jest
	end

	function jest.mock(target: any, factory: any)
		registry.mock(registry.idOf(target), factory)
		return jest
	end

	function jest.setMock(target: any, value: any)
		registry.mock(registry.idOf(target), function()
			return value
		end)
		return jest
	end

	function jest.unmock(target: any)
		registry.unmock(registry.idOf(target))
		return jest
	end

	jest.doMock, jest.dontMock = jest.mock, jest.unmock

	function jest.requireActual(target: any): any
		return registry.actual(registry.idOf(target))
	end

	function jest.resetModules()
		registry.reset()
		return jest
	end

	function jest.isolateModules(fn: () -> ())
		registry.isolate(fn)
		return jest
	end

	function jest.retryTimes(count: number)
		settings.retries = math.max(count // 1, 0)
		return jest
	end

	function jest.setTimeout(ms: number)
		settings.timeoutMs = ms
		return jest
	end

	local function timerMember(_: any, name: any): any
		timers = timers or require("@troupe/jest/timers")(seams)
		return timers[name]
	end

	for _, name in { "useFakeTimers", "useRealTimers" } do
		jest[name] = function()
			timerMember(jest, name)()
			return jest
		end
	end

	return setmetatable(jest, { __index = timerMember })
end
