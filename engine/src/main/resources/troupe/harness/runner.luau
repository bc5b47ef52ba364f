--!strict
-- Runs a selected tree: the order of hooks and tests, and what a failure does to the rest.

local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

type Node = Tree.Node
type Failure = Types.Failure
type Hooks = { Tree.Body }

-- Calls user code for the runner, and hears what happened.
export type Observer = {
	call: (fn: Tree.Body) -> Failure?,
	-- Meets a node that was declared after the tree was selected, where the framework allows that.
	adopt: ((node: Node, group: Node) -> ())?,
	enter: (group: Node) -> (),
	-- An all-hook is about to run.
	hook: (kind: Tree.HookKind, group: Node) -> (),
	start: (test: Node) -> (),
	finish: (test: Node, ms: number, failure: Failure?, origin: string?) -> (),
	skip: (test: Node) -> (),
	-- A hook failed where no test can take the blame.
	hookFailed: (group: Node, kind: Tree.HookKind, failure: Failure) -> (),
}

-- Where a framework's hooks depart from lest's.
export type Rules = {
	-- Every all-hook runs, even around no test, and takes the blame for its own failure.
	allHooksStandAlone: boolean?,
	-- No each-hook runs after one has failed.
	eachHooksStop: boolean?,
	-- A test that has already failed also reports a failed `afterEach`.
	joinsFailures: boolean?,
	-- How many more times a failed test runs.
	retries: number?,
}

local LEST: Rules = table.freeze({})
local NONE: Hooks = table.freeze({})

local function hooksOf(group: Node, kind: Tree.HookKind): Hooks
	return (group.hooks :: Tree.Hooks)[kind] or NONE
end

local function extended(outer: Hooks, inner: Hooks): Hooks
	return if #inner == 0 then outer else table.move(inner, 1, #inner, #outer + 1, table.clone(outer))
end

local function joined(first: Failure, second: Failure): Failure
	local both = table.clone(first)
	both.message, both.difference = `{first.message}\n\nThen afterEach failed too: {second.message}`, nil
	return both
end

-- Returns the failure, if any, and the hook that it came from.
local function attempt(observer: Observer, rules: Rules, test: Node, before: Hooks, after: Hooks): (Failure?, string?)
	local failure: Failure?, origin: string? = nil, nil
	for _, hook in before do
		failure = observer.call(hook)
		if failure then
			origin = "beforeEach"
			break
		end
	end
	if failure and rules.eachHooksStop then
		return failure, origin
	end
	failure = failure or observer.call(test.body :: Tree.Body)
	for index = #after, 1, -1 do
		local late = observer.call(after[index])
		if late and failure == nil then
			failure, origin = late, "afterEach"
		elseif late and rules.joinsFailures then
			failure = joined(failure :: Failure, late)
		end
		if late and rules.eachHooksStop then
			break
		end
	end
	return failure, origin
end

local function runTest(observer: Observer, rules: Rules, test: Node, before: Hooks, after: Hooks)
	for retriesLeft = rules.retries or 0, 0, -1 do
		observer.start(test)
		local began = os.clock()
		local failure, origin = attempt(observer, rules, test, before, after)
		if failure == nil or retriesLeft == 0 then
			-- Whole microseconds are far quicker to write as text and to read back.
			observer.finish(test, math.round((os.clock() - began) * 1e6) / 1000, failure, origin)
			return
		end
	end
end

-- Runs the `beforeAll` hooks of a group, and returns the failure that keeps its tests from running.
local function open(observer: Observer, rules: Rules, group: Node): Failure?
	local broken: Failure? = nil
	for _, hook in hooksOf(group, "beforeAll") do
		observer.hook("beforeAll", group)
		local failure = observer.call(hook)
		if failure and not rules.allHooksStandAlone then
			return failure
		elseif failure then
			observer.hookFailed(group, "beforeAll", failure)
			broken = failure
		end
	end
	return broken
end

-- `broken` is the failure of a `beforeAll` further out.
local function runGroup(observer: Observer, rules: Rules, group: Node, before: Hooks, after: Hooks, broken: Failure?)
	local ownsHooks = (group.runs or rules.allHooksStandAlone) and broken == nil
	if ownsHooks then
		broken = open(observer, rules, group)
	end
	before, after = extended(before, hooksOf(group, "beforeEach")), extended(after, hooksOf(group, "afterEach"))
	for _, node in group.children :: { Node } do
		if node.runs == nil and observer.adopt then
			observer.adopt(node, group)
		end
		if node.children then
			observer.enter(node)
			runGroup(observer, rules, node, before, after, broken)
		elseif not node.runs then
			observer.skip(node)
		elseif broken == nil then
			runTest(observer, rules, node, before, after)
		elseif rules.allHooksStandAlone then
			node.reason = "its beforeAll failed"
			observer.skip(node)
		else
			observer.start(node)
			observer.finish(node, 0, broken, "beforeAll")
		end
	end
	local closing = if ownsHooks then hooksOf(group, "afterAll") else NONE
	for index = #closing, 1, -1 do
		observer.hook("afterAll", group)
		local failure = observer.call(closing[index])
		if failure then
			observer.hookFailed(group, "afterAll", failure)
		end
	end
end

local Runner = {}

function Runner.run(root: Node, observer: Observer, rules: Rules?)
	runGroup(observer, rules or LEST, root, NONE, NONE, nil)
end

return Runner
