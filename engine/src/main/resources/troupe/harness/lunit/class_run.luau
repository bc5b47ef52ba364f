--!strict
-- Runs the chosen cases of one class through the project's own lunit.

local Account = require("@troupe/lunit/account")
local Classes = require("@troupe/lunit/classes")
local Failures = require("@troupe/lunit/failures")
local Lunit = require("@troupe/lunit/types")
local Session = require("@troupe/session")

-- The place of a test with no `@Order`. lunit promises no order among those.
local USUAL_ORDER = 9999

-- What lunit is given instead of the class. It has only the chosen cases, and its methods go through
-- the account. Instances are of the real class, so a test that calls a method is none the wiser.
local function standIn(class: Lunit.Class, account: Account.Account, shuffle: ((list: { any }) -> ())?): any
	local entries = table.clone(class.entries)
	local chosen: { [string]: Lunit.Method } = {}
	for _, method in class.methods do
		chosen[method.name] = method
	end
	local ranks: { [string]: number } = {}
	if shuffle then
		local methods = table.clone(class.methods)
		shuffle(methods)
		for index, method in methods do
			ranks[method.name] = USUAL_ORDER + index / (#methods + 1)
		end
	end
	local stand: any = { [Classes.METHODS_KEY] = entries }
	for name, entry in class.entries do
		local options, method = table.clone(entry.options), chosen[name]
		options.isTest, options.only, options.cases = method ~= nil, nil, nil
		options.order = options.order or ranks[name]
		if method and method.rows > 0 then
			local rows = {}
			for index, case in method.cases do
				rows[index] = case.arguments or {}
			end
			options.cases = rows
		end
		entries[name] = { name = name, options = options }
		stand[name] = function(...)
			return account.invoke(name, ...)
		end
	end
	return setmetatable(stand, {
		__index = class.value,
		__tostring = function()
			return class.name
		end,
	})
end

return function(
	session: Session.Session,
	class: Lunit.Class,
	classId: number,
	failures: Failures.Failures,
	runtime: Lunit.Runtime,
	lunit: any
)
	local task = session.host.task or session.backend.task
	local waiter: thread?, isOver = nil, false
	local function wake()
		local sleeper = waiter
		waiter = nil
		if sleeper then
			task.defer(sleeper)
		end
	end
	local account = Account.new(session, class, classId, failures, runtime.Promise, wake)

	local function run()
		local options = session.job.options
		local stand = standIn(class, account, if options.shuffle then require("@troupe/shuffle")(options.seed) else nil)
		local ok, outcome = xpcall(function()
			local running = lunit.TestRunner:fromClasses({ stand }):run({ reporter = account.reporter })
			local status, value = running:awaitStatus()
			return if status == runtime.Promise.Status.Resolved then value.tests[stand].tests else error(value, 0)
		end, failures.note)
		if isOver or session.backend.expired() then
			return
		elseif ok then
			account.close(outcome)
		else
			account.abort(failures.of(outcome, class.line))
		end
		isOver = true
		wake()
	end

	-- lunit runs the whole class in one go, and a call has one deadline. So lunit gets a thread of its
	-- own, and each call here lasts only until the next test or hook begins.
	session.step(`{class.name} › constructor`)
	local failure = session.call(task.spawn, run)
	while failure == nil and not isOver do
		failure = session.call(function()
			waiter = coroutine.running()
			coroutine.yield()
		end)
	end
	if failure and isOver then
		session.fault("(error)", failure)
	elseif failure then
		waiter, isOver = nil, true
		account.abort(failure)
	end
end
