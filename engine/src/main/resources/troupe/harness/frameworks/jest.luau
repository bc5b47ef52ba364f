--!strict
-- Specs written for Jest Lua or Jest Roblox. A target's options may name its `jestConfig` and the
-- number of its `jestProject` there. One that `isGuess` was chosen by no config, and may be only a
-- helper of other specs. With `readsConfig`, the target is itself a config. One that `takesSnapshots`
-- may have a `snapshotFile`.

local Failure = require("@troupe/failure")
local Reporting = require("@troupe/reporting")
local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")
local createDeclaring = require("@troupe/jest/declaring")
local createExpect = require("@troupe/jest/expect")
local createObject = require("@troupe/jest/object")
local createRegistry = require("@troupe/jest/registry")
local createSeams = require("@troupe/jest/seams")
local createSnapshots = require("@troupe/jest/snapshots")
local createSteps = require("@troupe/jest/steps")

type Config = { [string]: any }

-- What a config can have done before each test, in order.
local RESETS = {
	{ key = "resetModules", member = "resetModules" },
	{ key = "clearMocks", member = "clearAllMocks" },
	{ key = "resetMocks", member = "resetAllMocks" },
	{ key = "restoreMocks", member = "restoreAllMocks" },
}

local function isNamed(path: string, kind: string): boolean
	return string.find(string.gsub(path, "/init(%.luau?)$", "%1"), `%.{kind}%.luau?$`) ~= nil
end

local function holdsTest(group: Tree.Node): boolean
	for _, node in group.children :: { Tree.Node } do
		if node.children == nil or holdsTest(node) then
			return true
		end
	end
	return false
end

-- The built-in snapshot matchers in the shape of custom ones, which may delegate to them.
local function snapshotMatchers(): any
	return setmetatable({}, {
		__index = function(_, name)
			local matcher = require("@troupe/jest/matchers/throwing")[name]
			return matcher
				and function(...)
					local pass, claim = matcher(...)
					return { pass = pass, message = not pass and `expected {claim().subject} to {claim().predicate}` }
				end
		end,
	})
end

return function(session: Session.Session): (Types.Target) -> ()
	local modules = session.modules
	local typeOf: (any) -> string = session.host.typeof or typeof
	local settings: createObject.Settings = {}
	local seams, snapshots = createSeams(session), createSnapshots(session, typeOf)

	-- How the real pretty-format knows an asymmetric matcher, if the project has loaded its symbols.
	local function asymmetricSymbol(): any
		for id, box in modules.cache do
			if type(box[1]) == "table" and rawget(box[1], "for_") and string.find(string.lower(id), "symbol") then
				return box[1].for_("jest.asymmetricMatcher")
			end
		end
		return nil
	end

	local expect = createExpect(typeOf, snapshots.take, snapshots.serializers, asymmetricSymbol)
	local runStep = createSteps(session, seams.resume)
	local context: any, hasFailed, attempts = nil, false, 0

	local declaring = createDeclaring(session.line, function(step)
		return function()
			local failure = runStep(step, context, settings.timeoutMs)
			hasFailed = hasFailed or failure ~= nil
			return failure
		end
	end)
	local globals = declaring.globals
	local jest = createObject(seams, createRegistry(session, globals), settings)
	globals.jest, globals.jestSnapshot = jest, snapshotMatchers()
	globals.expect, globals.expectExtended = expect.exports, expect.exports

	local observer = Reporting.observer(session)
	local start, finish = observer.start, observer.finish

	-- Each body in the tree makes its own call, and returns its failure.
	function observer.call(body)
		return body()
	end

	function observer.start(test)
		context, hasFailed, attempts = {}, false, attempts + 1
		expect.begin(test.fullName)
		snapshots.begin(test)
		start(test)
	end

	function observer.finish(test, ms, failure, origin)
		context, attempts = nil, 0
		snapshots.finish()
		finish(test, ms, failure, if hasFailed or origin == "beforeAll" then origin else nil)
	end

	-- Set-up files run again for each spec of a block, since the hooks that they add belong to one.
	local function runAll(ids: { string }?)
		for _, id in (ids or {}) :: { string } do
			modules.cache[id] = nil
			modules.load(id)
		end
	end

	local function collect(target: Types.Target): any
		local path, config = target.options.jestConfig, {} :: Config
		if path then
			config = require("@troupe/jest/config").read(session, path)[target.options.jestProject or 1]
		elseif session.job.options.runnerOptions then
			config = require("@troupe/jest/config").ofRunnerScript(session)
		end
		settings.timeoutMs, settings.retries = config.testTimeout, nil
		settings.spiesAreFunctions = config.oldFunctionSpying == false
		settings.mocksKeepErrorText = target.options.mocksKeepErrorText
		if config.mockDataModel then
			seams.mockGame()
		end
		snapshots.reset(config.snapshotFormat)
		for _, reset in RESETS do
			if config[reset.key] then
				globals.beforeEach(jest[reset.member])
			end
		end
		runAll(config.setupFiles)
		for index, id in config.snapshotSerializers or {} do
			table.insert(snapshots.serializers, index, modules.load(id))
		end
		runAll(config.setupFilesAfterEnv)
		return modules.load(target.path)
	end

	return function(target)
		if target.options.readsConfig then
			session.attempt("(load)", function()
				require("@troupe/jest/config").announce(session, target.path)
			end)
			return
		end
		local root = Tree.root()
		local loaded, isForTestEZ = false, false
		declaring.into(root, function()
			loaded = session.load(function()
				local returned = collect(target)
				if holdsTest(root) then
					return
				elseif type(returned) == "function" and isNamed(target.path, "spec") then
					-- Up to version 2, Jest lent its `expect` and `jest` to specs that TestEZ ran.
					isForTestEZ = true
				elseif not target.options.isGuess or isNamed(target.path, "spec") or isNamed(target.path, "test") then
					error(`{target.path} declares no test, and a Jest spec must have at least one`, 0)
				end
			end)
		end)
		Tree.addHook(root, "afterEach", function()
			local file = target.options.snapshotFile
			-- Java judges snapshots, but only once the last attempt is over.
			if not hasFailed and file and attempts <= (settings.retries or 0) and snapshots.differ(file) then
				return Failure.error("a snapshot did not match")
			end
			return if hasFailed then nil else expect.verify()
		end, true)
		if isForTestEZ then
			require("@troupe/frameworks/testez")(session)(target)
		elseif
			loaded and Reporting.announce(session, root, target, { runsNamesakes = target.options.takesSnapshots })
		then
			Runner.run(root, observer, { joinsFailures = true, retries = settings.retries })
		end
		jest.useRealTimers()
	end
end
