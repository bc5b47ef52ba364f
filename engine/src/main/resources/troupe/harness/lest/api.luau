--!strict
-- The table that `require("@lest")` gives, over the shared tree and runner.

local Failure = require("@troupe/failure")
local Runner = require("@troupe/runner")
local Tree = require("@troupe/tree")
local createExpect = require("@troupe/lest/expect")

type Node = Tree.Node
type RunOptions = { nameFilter: string? }
type OnSnapshot = (test: Node, key: string, value: any) -> ()

-- What is registered. It is closed once its tests start, since a test that came later would never run.
type State = { root: Node, group: Node, names: { [string]: boolean }, isClosed: boolean? }

export type Api = {
	exports: { [string]: any },
	root: () -> Node,
	run: (observer: Runner.Observer, onSnapshot: OnSnapshot) -> (),
}

local function freshState(): State
	local root = Tree.root()
	return { root = root, group = root, names = {} }
end

local function callable(fn: (...any) -> (), members: { [string]: any }): any
	return setmetatable(members, {
		__call = function(_, ...)
			fn(...)
		end,
	})
end

-- `line` gives the line of the spec that is making the current call.
return function(line: () -> number): Api
	local state = freshState()
	-- Stores a snapshot for the test that is running.
	local record: ((hint: string?, value: any) -> ())? = nil

	local function openGroup(member: string): Node
		if state.isClosed then
			error(`{member}(...) cannot be called while the run is in progress`, 0)
		end
		return state.group
	end

	local function addTest(name: unknown, body: Tree.Body?, mark: Tree.Mark?, reason: unknown)
		local test = Tree.addTest(openGroup("it"), tostring(name), line(), body)
		if state.names[test.fullName] then
			error(`duplicate test name: '{test.fullName}' is already registered in this file; rename one of them`, 0)
		end
		state.names[test.fullName] = true
		test.mark, test.reason = mark, if reason then tostring(reason) else nil
	end

	local function addGroup(name: unknown, body: Tree.Body, mark: Tree.Mark?)
		local outer, owner = openGroup("describe"), state
		local group = Tree.addGroup(outer, tostring(name), line())
		group.mark, group.reason = mark, if mark == "skip" then "describe.skip" else nil
		owner.group = group
		local ok, thrown = pcall(body)
		owner.group = outer
		if not ok then
			error(`error while collecting describe('{name}'): {Failure.messageOf(thrown)}`, 0)
		end
	end

	local function run(observer: Runner.Observer, onSnapshot: OnSnapshot)
		local outerRecord, watching = record, table.clone(observer)
		function watching.start(test)
			local count = 0
			function record(hint, value)
				count += 1
				onSnapshot(test, `{table.concat(Tree.path(test), " > ")} {hint or count}`, value)
			end
			observer.start(test)
		end
		function watching.finish(...)
			record = nil
			observer.finish(...)
		end
		state.isClosed = true
		Runner.run(state.root, watching)
		record = outerRecord
	end

	local function skipTest(name: unknown, body: Tree.Body?, reason: unknown)
		addTest(name, body, "skip", reason)
	end

	local lest: { [string]: any } = { protocolVersion = 1, xit = skipTest }

	lest.it = callable(function(name, body)
		addTest(name, body)
	end, {
		skip = skipTest,
		only = function(name, body)
			addTest(name, body, "focus")
		end,
		todo = function(name, ...)
			if select("#", ...) > 0 then
				error(`it.todo('{name}') takes no body; use it.skip to keep one`, 2)
			end
			skipTest(name, nil, "todo")
		end,
	})

	lest.describe = callable(function(name, body)
		addGroup(name, body)
	end, {
		skip = function(name, body)
			addGroup(name, body, "skip")
		end,
		only = function(name, body)
			addGroup(name, body, "focus")
		end,
	})

	for _, kind: Tree.HookKind in Tree.HOOK_KINDS do
		lest[kind] = function(hook: Tree.Body?)
			if hook == nil then
				error(`{kind} takes one function`, 2)
			end
			Tree.addHook(openGroup(kind), kind, hook)
		end
	end

	lest.expect = createExpect(function()
		return record
	end)

	function lest.reset()
		state = freshState()
	end

	function lest.run(emit: (any) -> (), options: RunOptions?): (number, number, number)
		local owner, wasClosed = state, state.isClosed
		local passed, failed, skipped =
			require("@troupe/lest/events")(owner.root, run, emit, options and options.nameFilter)
		owner.isClosed = wasClosed
		return passed, failed, skipped
	end

	function lest.capture(register: () -> (), options: RunOptions?): { any }
		local outer, events = state, {}
		state = freshState()
		local ok, thrown = pcall(function()
			register()
			lest.run(function(event)
				table.insert(events, event)
			end, options)
		end)
		state = outer
		if not ok then
			error(thrown, 0)
		end
		return events
	end

	return {
		exports = lest,
		run = run,
		root = function()
			return state.root
		end,
	}
end
