--!strict
-- `describe`, `test`, the hooks and their variants, which build a tree.

local Tree = require("@troupe/tree")
local Values = require("@troupe/jest/values")
local createSteps = require("@troupe/jest/steps")

type Node = Tree.Node
type Declare = (name: any, fn: any, timeoutMs: number?) -> ()

export type Declaring = {
	globals: { [string]: any },
	-- Collects what `declare` declares, under `root`.
	into: (root: Node, declare: () -> ()) -> (),
}

local function nameOf(given: any): string
	if type(given) == "function" then
		return debug.info(given, "n")
	end
	return tostring(type(given) == "table" and Values.read(given, "name") or given)
end

local function checkFunction(member: string, fn: any)
	if type(fn) ~= "function" then
		error(`{member} takes a function, but was given {typeof(fn)}`, 0)
	end
end

-- A focused test narrows the focused group that it is in, though not the groups in that.
local function narrowFocus(group: Node)
	local children = group.children :: { Node }
	for _, node in children do
		if node.mark == "focus" and node.children == nil then
			group.mark = nil
		end
	end
	for _, node in children do
		if node.children and group.mark == nil then
			node.mark = node.mark or "focus"
		end
	end
end

local function withEach(declare: Declare, takesContext: boolean): any
	local function each(...: any)
		return require("@troupe/jest/each")(declare, takesContext, ...)
	end
	return setmetatable({ each = each }, {
		__call = function(_, ...)
			declare(...)
		end,
	})
end

-- `line` gives the spec's current line, and `bodyOf` makes a step into something that the runner can call.
return function(line: () -> number, bodyOf: (createSteps.Step) -> Tree.Body): Declaring
	local current: Node? = nil

	local function open(member: string): Node
		return current or error(`{member} cannot be called inside a test or a hook; declare it as the spec loads`, 0)
	end

	local function describer(mark: any): any
		return withEach(function(name, body)
			local outer = open("describe")
			checkFunction("describe", body)
			local group = Tree.addGroup(outer, nameOf(name), line())
			group.mark, current = mark, group
			body()
			current = outer
			if mark == "focus" then
				narrowFocus(group)
			end
		end, false)
	end

	local function tester(mark: any, isMeantToFail: boolean?): any
		return withEach(function(name, fn, timeoutMs)
			local group = open("test")
			if mark ~= "skip" then
				checkFunction("test", fn)
			end
			local body = bodyOf({ fn = fn, kind = "test", timeoutMs = timeoutMs, isMeantToFail = isMeantToFail })
			Tree.addTest(group, nameOf(name), line(), body).mark = mark
		end, true)
	end

	local describe, test = describer(nil), tester(nil)
	describe.only, describe.skip = describer("focus"), describer("skip")
	test.only, test.skip, test.failing = tester("focus"), tester("skip"), tester(nil, true)
	test.only.failing, test.skip.failing, test.concurrent = tester("focus", true), test.skip, test

	function test.todo(name: any, body: any)
		if body ~= nil then
			error("test.todo takes only a name; use test.skip to keep a body", 2)
		end
		local node = Tree.addTest(open("test.todo"), nameOf(name), line())
		node.mark, node.reason = "skip", "todo"
	end

	local globals: { [string]: any } = { describe = describe, test = test, it = test }
	globals.fdescribe, globals.xdescribe = describe.only, describe.skip
	globals.fit, globals.xit, globals.xtest = test.only, test.skip, test.skip
	for _, name in { "describe", "test", "it" } do
		globals[`{name}FOCUS`], globals[`{name}SKIP`] = globals[name].only, globals[name].skip
	end
	for _, kind: Tree.HookKind in Tree.HOOK_KINDS do
		globals[kind] = function(fn: any, timeoutMs: number?)
			checkFunction(kind, fn)
			local body = bodyOf({ fn = fn, kind = kind, timeoutMs = timeoutMs })
			Tree.addHook(open(kind), kind, body, kind == "afterEach" or kind == "afterAll")
		end
	end

	return {
		globals = globals,
		into = function(root, declare)
			current = root
			declare()
			current = nil
		end,
	}
end
