--!strict
-- `jest.fn` and `jest.spyOn`.

local Values = require("@troupe/jest/values")

type Fn = (...any) -> ...any
type Records = { [string]: any }
type Behaviour = { name: string?, always: Fn?, once: { Fn } }

export type Mocker = {
	-- A callable table, and a function that forwards to it. `onRestore` is for `mockRestore`.
	fn: (implementation: Fn?, onRestore: (() -> ())?) -> (any, Fn),
	spyOn: (object: any, key: any, asFunction: boolean) -> any,
	clearAll: () -> (),
	resetAll: () -> (),
	restoreAll: () -> (),
}

local Mocks = {}

-- Stands for a nil argument, so that a call's arguments are a list.
Mocks.NIL = newproxy(true)
getmetatable(Mocks.NIL).__tostring = function()
	return "Symbol($$nil)"
end

function Mocks.argumentsOf(...: any): { any }
	local arguments = { ... }
	for index = 1, select("#", ...) do
		if arguments[index] == nil then
			arguments[index] = Mocks.NIL
		end
	end
	return arguments
end

local function returning(value: any): Fn
	return function()
		return value
	end
end

local function describe(mock: any): string
	return mock.getMockName()
end

function Mocks.new(keepsErrorText: (() -> boolean?)?): Mocker
	local mocker = ({} :: any) :: Mocker
	local records: { [any]: Records } = {}
	local behaviours: { [any]: Behaviour } = {}
	local spies: { { object: any, key: any, mock: any, undo: () -> () } } = {}
	local lastOrder = 0

	local function recordsOf(mock: any): Records
		records[mock] = records[mock]
			or { calls = {}, contexts = {}, instances = {}, invocationCallOrder = {}, results = {} }
		return records[mock]
	end

	local function behaviourOf(mock: any): Behaviour
		behaviours[mock] = behaviours[mock] or { once = {} }
		return behaviours[mock]
	end

	local function call(mock: any, ...: any): any
		local record, behaviour = recordsOf(mock), behaviourOf(mock)
		local result: { type: string, value: any } = { type = "incomplete" } :: any
		lastOrder += 1
		record.lastCall = Mocks.argumentsOf(...)
		table.insert(record.calls, record.lastCall)
		record.contexts[#record.calls] = (...)
		table.insert(record.instances, mock)
		table.insert(record.invocationCallOrder, lastOrder)
		table.insert(record.results, result)
		local ok, value = pcall(table.remove(behaviour.once, 1) or behaviour.always or returning(nil), ...)
		result.type, result.value = if ok then "return" else "throw", value
		-- Jest raises it again, which puts a position in front of text.
		local gainsPosition = not ok and type(value) == "string" and not (keepsErrorText and keepsErrorText())
		return if ok then value else error(if gainsPosition then `JestMock:1: {value}` else value, 0)
	end

	local meta = { __call = call, __troupeText = describe }

	function mocker.fn(implementation, onRestore)
		local mock: any = setmetatable({ _isMockFunction = true }, meta)
		mock.mock = setmetatable({}, {
			__index = function(_, key)
				return recordsOf(mock)[key]
			end,
		})
		-- These are called with a dot, and return the mock so that they chain.
		local function setter(name: string, set: (any) -> ())
			mock[name] = function(value: any)
				set(value)
				return mock
			end
		end
		setter("mockImplementation", function(fn)
			behaviourOf(mock).always = fn
		end)
		setter("mockImplementationOnce", function(fn)
			table.insert(behaviourOf(mock).once, fn)
		end)
		setter("mockReturnValue", function(value)
			mock.mockImplementation(returning(value))
		end)
		setter("mockReturnValueOnce", function(value)
			mock.mockImplementationOnce(returning(value))
		end)
		setter("mockReturnThis", function()
			mock.mockReturnValue(mock)
		end)
		setter("mockName", function(name)
			behaviourOf(mock).name = name or behaviourOf(mock).name
		end)
		setter("mockClear", function()
			records[mock] = nil
		end)
		setter("mockReset", function()
			records[mock], behaviours[mock] = nil, nil
		end)
		function mock.mockRestore()
			mock.mockReset()
			if onRestore then
				onRestore()
			end
		end
		function mock.getMockName(): string
			return behaviourOf(mock).name or "jest.fn()"
		end
		function mock.getMockImplementation(): Fn?
			return behaviourOf(mock).always
		end
		function mock.new(...: any): any
			call(mock, ...)
			return mock
		end
		mock.mockImplementation(implementation)
		return mock, function(...)
			return call(mock, ...)
		end
	end

	function mocker.spyOn(object, key, asFunction)
		for _, spy in spies do
			if rawequal(spy.object, object) and spy.key == key then
				return spy.mock
			end
		end
		local original, own = object[key], rawget(object, key)
		if not Values.isCallable(original) then
			error(`cannot spy on {key}: it is {typeof(original)}, not a function`, 0)
		elseif table.isfrozen(object) then
			error(`cannot spy on {key}: its table is frozen`, 0)
		end
		local spy = { object = object, key = key } :: any
		function spy.undo()
			local place = table.find(spies, spy)
			if place then
				table.remove(spies, place)
				object[key] = own
			end
		end
		if type(original) == "function" or Values.isMock(original) then
			local mock, forward = mocker.fn(original, spy.undo)
			spy.mock, object[key] = mock, if asFunction then forward else mock
		else
			-- A callable table keeps its fields; its spy sees the table as the first argument.
			local callable = table.clone(getmetatable(original))
			spy.mock, callable.__call = mocker.fn(callable.__call, spy.undo)
			object[key] = setmetatable(table.clone(original), callable)
		end
		table.insert(spies, spy)
		return spy.mock
	end

	function mocker.clearAll()
		records = {}
	end

	function mocker.resetAll()
		records, behaviours = {}, {}
	end

	function mocker.restoreAll()
		while #spies > 0 do
			spies[#spies].undo()
		end
	end

	return mocker
end

return Mocks
