--!strict
-- Specs written for TestEZ. A target's `initSpecs` are the `init.spec` files above it, outermost first.
-- With `lendsJest`, one of them requires JestGlobals. With `usesNexus`, the spec wants more matchers.

local Expect = require("@troupe/testez/expect")
local Reporting = require("@troupe/reporting")
local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")
local addFailureNotes = require("@troupe/failure_notes")
local createObserver = require("@troupe/testez/observer")
local createPlan = require("@troupe/testez/plan")

type Node = Tree.Node

local SELECTION: Tree.Rules = { nearestMarkWins = true, keepsEmptyGroups = true }
local HOOKS: Runner.Rules = { allHooksStandAlone = true, eachHooksStop = true, joinsFailures = true }

return function(session: Session.Session): (Types.Target) -> ()
	if not setfenv then
		require("@troupe/testez/ambient").install(session.host.shared)
	end

	addFailureNotes(session, Expect.noteOn)

	-- An `init.spec` lends only its own body here. Its tests and groups belong to its own block.
	local function collect(path: string, isLent: boolean, isBlank: boolean?): Node
		local spec = session.modules.load(path)
		if isBlank then
			spec = function() end
		elseif type(spec) ~= "function" then
			error(`{path} returned {typeof(spec)}, but a TestEZ spec returns a function that declares its tests`, 0)
		end
		local plan = createPlan(session, spec)
		if not isLent and #plan.warnings > 0 then
			session.write(table.concat(plan.warnings, "\n") .. "\n")
		end
		for _, broken in plan.errors do
			if broken.group == plan.root then
				session.fault("(describe)", broken.failure)
			elseif not isLent then
				session.fault(`(describe {broken.group.fullName})`, broken.failure)
			end
		end
		return plan.root
	end

	local hasJest = false

	return function(target)
		if target.options.lendsJest and not hasJest then
			hasJest = true
			-- Making the framework is what supplies JestGlobals.
			local import: any = require
			import("@troupe/frameworks/jest")(session)
		end
		local outerOf: { [Node]: Node } = {}
		local outermost: Node, root: Node

		local function nest(inner: Node)
			if root then
				root.children, outerOf[inner] = { inner }, root
				if inner.mark == nil then
					inner.mark, inner.reason = root.mark, root.reason
				end
			end
			outermost, root = outermost or inner, inner
		end

		local loaded = session.load(function()
			for _, path in target.options.initSpecs or {} do
				nest(collect(path, true))
			end
			nest(collect(target.path, false, target.options.isBlank))
		end)
		if not loaded or not Reporting.announce(session, root, target, SELECTION) then
			return
		end
		local isFilteredOut = session.job.filter and #(root.children :: { Node }) == 0
		if not isFilteredOut then
			local import: any = require
			local added = if target.options.usesNexus then import("@troupe/testez/nexus_matchers") else {}
			Runner.run(outermost, createObserver(session, outerOf, added), HOOKS)
		end
	end
end
