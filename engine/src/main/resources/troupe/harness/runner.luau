--!strict
-- Runs a selected tree: the order of hooks and tests, and what a failure does to the rest.

local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

type Node = Tree.Node
type Failure = Types.Failure

-- Calls user code for the runner, and hears what happened.
export type Observer = {
	call: (fn: Tree.Body) -> Failure?,
	enter: (group: Node) -> (),
	-- An all-hook is about to run.
	hook: (kind: Tree.HookKind) -> (),
	start: (test: Node) -> (),
	finish: (test: Node, ms: number, failure: Failure?, origin: string?) -> (),
	skip: (test: Node) -> (),
	-- A hook failed where no test can take the blame.
	hookFailed: (group: Node, kind: Tree.HookKind, failure: Failure) -> (),
}

local NONE: { Tree.Body } = table.freeze({})

local function hooksOf(group: Node, kind: Tree.HookKind): { Tree.Body }
	return (group.hooks :: any)[kind] or NONE
end

local function extended(outer: { Tree.Body }, inner: { Tree.Body }): { Tree.Body }
	return if #inner == 0 then outer else table.move(inner, 1, #inner, #outer + 1, table.clone(outer))
end

local function runTest(observer: Observer, test: Node, before: { Tree.Body }, after: { Tree.Body })
	observer.start(test)
	local began = os.clock()
	local failure: Failure?, origin: string? = nil, nil
	for _, hook in before do
		failure = observer.call(hook)
		if failure then
			origin = "beforeEach"
			break
		end
	end
	failure = failure or observer.call(test.body :: Tree.Body)
	for index = #after, 1, -1 do
		local late = observer.call(after[index])
		if late and failure == nil then
			failure, origin = late, "afterEach"
		end
	end
	observer.finish(test, (os.clock() - began) * 1000, failure, origin)
end

-- `broken` is the failure of a `beforeAll` further out.
local function runGroup(observer: Observer, group: Node, before: { Tree.Body }, after: { Tree.Body }, broken: Failure?)
	local ownsHooks = group.runs and broken == nil
	for _, hook in if ownsHooks then hooksOf(group, "beforeAll") else NONE do
		observer.hook("beforeAll")
		broken = observer.call(hook)
		if broken then
			break
		end
	end
	before, after = extended(before, hooksOf(group, "beforeEach")), extended(after, hooksOf(group, "afterEach"))
	for _, node in group.children :: { Node } do
		if node.children then
			observer.enter(node)
			runGroup(observer, node, before, after, broken)
		elseif not node.runs then
			observer.skip(node)
		elseif broken then
			observer.start(node)
			observer.finish(node, 0, broken, "beforeAll")
		else
			runTest(observer, node, before, after)
		end
	end
	local closing = if ownsHooks then hooksOf(group, "afterAll") else NONE
	for index = #closing, 1, -1 do
		observer.hook("afterAll")
		local failure = observer.call(closing[index])
		if failure then
			observer.hookFailed(group, "afterAll", failure)
		end
	end
end

local Runner = {}

function Runner.run(root: Node, observer: Observer)
	runGroup(observer, root, NONE, NONE, nil)
end

return Runner
