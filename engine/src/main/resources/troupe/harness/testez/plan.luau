--!strict
-- Builds a tree from a spec's function, giving each `describe` body TestEZ's globals.

local Expect = require("@troupe/testez/expect")
local Failure = require("@troupe/failure")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

type Node = Tree.Node

export type Plan = {
	root: Node,
	-- The bodies that raised. What they had declared by then still runs.
	errors: { { group: Node, failure: Types.Failure } },
	warnings: { string },
}

local function checkFunction(member: string, value: any, level: number)
	if type(value) ~= "function" then
		error(`{member} takes a function, but was given {typeof(value)}`, level + 1)
	end
end

local function nameOf(member: string, name: any): string
	if type(name) ~= "string" and type(name) ~= "number" then
		error(`{member} takes a name first, but was given {typeof(name)}`, 3)
	end
	return tostring(name)
end

return function(session: Session.Session, spec: Tree.Body): Plan
	local plan: Plan = { root = Tree.root(), errors = {}, warnings = {} }
	local expect = Expect.whilePlanning()
	-- A test or a hook may go on to declare more.
	local isPlanned = false
	local expand: (group: Node, body: Tree.Body) -> ()

	local function globalsOf(group: Node): Types.Globals
		local names: { [string]: boolean } = {}

		local function describe(mark: any)
			return function(name: any, body: any)
				checkFunction("describe", body, 2)
				local child = Tree.addGroup(group, nameOf("describe", name), session.line())
				child.mark = mark
				expand(child, body)
			end
		end

		local function it(mark: any, reason: string?)
			return function(given: any, body: any)
				local name = nameOf("it", given)
				if names[name] then
					error(`duplicate test name: '{name}' is already in this describe; rename one of them`, 2)
				end
				names[name] = true
				local test = Tree.addTest(group, name, session.line(), body or false :: any)
				test.mark, test.reason = mark, reason
				if reason then
					table.insert(plan.warnings, `{reason}: {test.fullName}`)
				end
			end
		end

		local globals: Types.Globals = {
			describe = describe(nil),
			describeFOCUS = describe("focus"),
			describeSKIP = describe("skip"),
			it = it(nil),
			itFOCUS = it("focus"),
			itSKIP = it("skip"),
			itFIXME = it("skip", "FIXME"),
			expect = expect,
		}
		globals.fdescribe, globals.xdescribe = globals.describeFOCUS, globals.describeSKIP
		globals.fit, globals.xit = globals.itFOCUS, globals.itSKIP

		function globals.FOCUS()
			group.mark = "focus"
		end
		function globals.SKIP()
			group.mark = "skip"
		end
		function globals.FIXME(message: any)
			group.mark, group.reason = "skip", if message then `FIXME: {message}` else "FIXME"
			table.insert(plan.warnings, `FIXME: {group.fullName} {message or ""}`)
		end
		function globals.HACK_NO_XPCALL()
			table.insert(plan.warnings, "HACK_NO_XPCALL does nothing, and can be deleted")
		end
		for _, kind: Tree.HookKind in Tree.HOOK_KINDS do
			globals[kind] = function(hook: any)
				checkFunction(kind, hook, 2)
				Tree.addHook(group, kind, hook, kind == "afterAll")
			end
		end
		for name, value in
			session.job.options.runnerOptions and session.job.options.runnerOptions.extraEnvironment or {}
		do
			globals[name] = value
		end
		return globals
	end

	function expand(group, body)
		local ok, thrown
		if setfenv then
			-- selene: allow(incorrect_standard_library_use)
			setfenv(body, setmetatable(globalsOf(group), { __index = getfenv(body) }) :: any)
			ok, thrown = xpcall(body, Failure.capture)
		else
			local Ambient = require("@troupe/testez/ambient")
			local outer = Ambient.current
			Ambient.current = globalsOf(group)
			ok, thrown = xpcall(body, Failure.capture)
			Ambient.current = outer
		end
		if not ok and isPlanned then
			session.blame(Failure.settle(thrown))
		elseif not ok then
			table.insert(plan.errors, { group = group, failure = Failure.settle(thrown) })
		end
	end

	expand(plan.root, spec)
	isPlanned = true
	return plan
end
