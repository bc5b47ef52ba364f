--!strict
-- `lest.run`: runs a tree inside user code, and describes it in lest's own event tables.

local Failure = require("@troupe/failure")
local Runner = require("@troupe/runner")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

type Children = { [Tree.Node]: { Tree.Node }? }
type Run = (Runner.Observer, onSnapshot: (Tree.Node, string, any) -> ()) -> ()

local function countTests(group: Tree.Node): number
	local count = 0
	for _, node in group.children :: { Tree.Node } do
		count += if node.children then countTests(node) else 1
	end
	return count
end

-- Selection prunes, and the caller may run the same tests again with another filter.
local function snapshotChildren(group: Tree.Node, saved: Children): Children
	saved[group] = group.children
	for _, node in group.children :: { Tree.Node } do
		if node.children then
			snapshotChildren(node, saved)
		end
	end
	return saved
end

return function(root: Tree.Node, run: Run, emit: (any) -> (), filter: string?): (number, number, number)
	local passed, failed, skipped = 0, 0, 0

	local function report(kind: string, test: Tree.Node, event: { [string]: any })
		event.kind, event.path, event.name = kind, Tree.path(test.parent :: Tree.Node), test.name
		emit(event)
	end

	local function finish(test: Tree.Node, ms: number, failure: Types.Failure?, origin: string?)
		if failure == nil then
			passed += 1
			report("test_pass", test, { durationMs = ms })
			return
		end
		failed += 1
		failure.difference, failure.trace = nil, if failure.type == "error" then failure.trace else nil
		report("test_fail", test, { durationMs = ms, failure = failure, origin = origin })
	end

	local everything = snapshotChildren(root, {})
	local focusUsed = Tree.select(root, filter)
	emit({ kind = "run_start", specCount = countTests(root), protocolVersion = 1 })
	run({
		call = function(fn)
			local ok, thrown = xpcall(fn, Failure.capture)
			return if ok then nil else Failure.settle(thrown)
		end,
		enter = function(group)
			emit({ kind = "suite_start", path = Tree.path(group) })
		end,
		hook = function() end,
		start = function(test)
			report("test_start", test, {})
		end,
		finish = finish,
		skip = function(test)
			skipped += 1
			report("test_start", test, {})
			report("test_skip", test, { reason = test.reason, focusExcluded = test.byFocus })
		end,
		hookFailed = function(group, kind, failure)
			finish({ name = `({kind})`, fullName = "", line = 0, parent = group }, 0, failure, kind)
		end,
	}, function(test, key, value)
		local text = require("@troupe/format").snapshot(value, function(userdata)
			return `<{typeof(userdata)}>`
		end)
		report("snapshot", test, { key = key, received = text })
	end)
	for group, children in everything do
		group.children = children
	end
	emit({ kind = "run_end", passed = passed, failed = failed, skipped = skipped, focusUsed = focusUsed or nil })
	return passed, failed, skipped
end
