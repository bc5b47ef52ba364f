--!nocheck
--# selene: allow(undefined_variable)
-- This keeps the habits of lunit that a test runner has to see through: a hook that throws only
-- warns, a reporter hears of each attempt, and any failure under a time limit is called a timeout.

local TS = _G[script]

local METHODS = "lunit:method:test"

local function runClass(class, instance, reporter)
	local function callHooks(kind)
		for name, method in class[METHODS] do
			if table.find(method.options.lifecycles, kind) then
				xpcall(class[name], warn, instance)
			end
		end
	end

	local function call(method, arguments)
		local outcome = TS.Promise.new(function(resolve, reject)
			local ok, value = pcall(class[method.name], instance, table.unpack(arguments or {}))
			local settle = if ok then resolve else reject
			settle(value)
		end)
		local limit = method.options.timeout
		local ok, thrown = (if limit then outcome:timeout(limit / 1000) else outcome):await()
		return ok, if ok then nil elseif limit then `Test exceeded timeout of {limit}ms` else tostring(thrown)
	end

	local function attempt(method, row, arguments)
		local options = method.options
		local result = { method = method, label = options.displayName or method.name, caseIndex = row and row - 1 }
		callHooks("BeforeEach")
		reporter:onTestStart(result.label)
		local began = os.clock()
		if options.disabled and options.disabled.value then
			result.skipped, result.errorMessage = true, options.disabled.message
		else
			local ok, message = call(method, arguments)
			result.passed, result.errorMessage = ok ~= (options.negated == true), message
		end
		result.elapsedTimeMs = (os.clock() - began) * 1000
		reporter:onTestEnd(result.label, result)
		callHooks("AfterEach")
		return result
	end

	local function runCase(method, row, arguments)
		-- As from lunit 4.2, with no hooks.
		if table.find(method.options.tags or {}, "Roblox") and typeof(game) ~= "Instance" then
			local skipped = { method = method, skipped = true, errorMessage = "Roblox only", elapsedTimeMs = 0 }
			reporter:onTestEnd(method.name, skipped)
			return skipped
		end
		local final = nil
		for _ = 1, math.max(method.options.repeats or 1, 1) do
			local result, retries = attempt(method, row, arguments), method.options.retries or 0
			while retries > 0 and not (result.passed or result.skipped) do
				result, retries = attempt(method, row, arguments), retries - 1
			end
			final = if final == nil or final.passed then result else final
		end
		return final
	end

	local tests, results = {}, {}
	for _, method in class[METHODS] do
		tests[#tests + 1] = if method.options.isTest then method else nil
	end
	table.sort(tests, function(left, right)
		return (left.options.order or 9999) < (right.options.order or 9999)
	end)
	callHooks("BeforeAll")
	for _, method in tests do
		local rows = method.options.cases or {}
		for row = 1, math.max(#rows, 1) do
			table.insert(results, runCase(method, rows[row] and row, rows[row]))
		end
	end
	callHooks("AfterAll")
	return { tests = results }
end

local TestRunner = {}

function TestRunner.fromClasses(_, classes)
	local instances = {}
	for index, class in classes do
		instances[index] = class.new()
	end
	return {
		run = TS.async(function(_, options)
			local results = {}
			for index, class in classes do
				results[class] = runClass(class, instances[index], options.reporter)
			end
			return { tests = results }
		end),
	}
end

return TestRunner
