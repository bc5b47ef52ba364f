--!strict
-- Gives each TestEZ test and hook its context, its `expect` and its `fail`.

local Expect = require("@troupe/testez/expect")
local Failure = require("@troupe/failure")
local Reporting = require("@troupe/reporting")
local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")

type Node = Tree.Node

-- What a node starts with a copy of.
type Scope = { values: { [any]: any }, matchers: Expect.Matchers, context: any, expect: any }

local function scopeWithin(outer: Scope?): Scope
	local values = if outer then table.clone(outer.values) else {}
	local matchers = if outer then table.clone(outer.matchers) else {}
	local context = setmetatable({}, {
		__index = values,
		__newindex = function(_, key, value)
			if values[key] ~= nil then
				error(`Cannot reassign {key} in context: each key is set once`, 2)
			end
			values[key] = value
		end,
	})
	return { values = values, matchers = matchers, context = context, expect = Expect.new(matchers) }
end

-- Specs that check a traceback look for this frame, which lies under every test in TestEZ.
local function runPlanNode(fn: Tree.Body, context: any)
	fn(context)
end

-- `outerOf` leads from the root of each file to that of the `init.spec` above it. Every test has the `added` matchers.
return function(session: Session.Session, outerOf: { [Node]: Node }, added: { [string]: any }): Runner.Observer
	local observer = Reporting.observer(session)
	local start, hook = observer.start, observer.hook
	local scopes: { [Node]: Scope } = {}
	local current: Scope

	local outermost = scopeWithin(nil)
	outermost.expect.extend(added)

	local function scopeOf(group: Node?): Scope
		if group and scopes[group] == nil then
			scopes[group] = scopeWithin(scopeOf(group.parent or outerOf[group]))
		end
		return if group then scopes[group] else outermost
	end

	local function fail(message: any)
		local text = if message == nil then "fail() was called" else tostring(message)
		session.blame({ type = "assertion", message = text, trace = debug.traceback() })
	end

	function observer.adopt(node, group)
		-- The root of a file, under an `init.spec`, is no node of its own.
		if node.parent then
			Reporting.announceLate(session, node, group)
		end
	end

	function observer.start(test)
		current = scopeWithin(scopeOf(test.parent))
		start(test)
	end

	function observer.hook(kind, group)
		current = scopeOf(group)
		hook(kind, group)
	end

	function observer.call(fn)
		if type(fn) ~= "function" then
			return Failure.error("this test has no function; give it one, or use itSKIP")
		end
		local globals: any = if getfenv then getfenv(fn) else require("@troupe/testez/ambient").current
		local flags = globals._G or session.host.shared._G or {}
		globals.expect, globals.fail = current.expect, fail
		flags.__TESTEZ_RUNNING_TEST__ = true
		local failure = session.call(runPlanNode, fn, current.context)
		flags.__TESTEZ_RUNNING_TEST__ = nil
		return failure
	end

	function observer.hookFailed(group, kind, failure)
		session.finish(session.declare("test", group.id or 0, kind, group.line), 0, failure, kind)
	end

	return observer
end
