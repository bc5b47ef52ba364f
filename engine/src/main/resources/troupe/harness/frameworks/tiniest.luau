--!strict
-- Specs written for tiniest. The project's own script, a target's `script`, configures and runs its own copy, with
-- Troupe as one more plugin. The modules of `otherSpecs` are left to their own blocks.

local Failure = require("@troupe/failure")
local Listening = require("@troupe/standalone/listening")
local Reporting = require("@troupe/reporting")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

type Test = { labels: { string }, run: () -> () }

local function failureOf(report: any): Types.Failure
	local snippet = if report.code then `\n{report.code.snippet}` else ""
	return Failure.error(`{report.message}{snippet}`, report.trace)
end

local function inOrder(group: Tree.Node, visit: (test: Tree.Node) -> ())
	for _, node in group.children :: { Tree.Node } do
		if node.children then
			inOrder(node, visit)
		else
			visit(node)
		end
	end
end

return function(session: Session.Session): (Types.Target) -> ()
	local target: Types.Target
	-- By label, the lines in the spec of its groups, and of its tests with each body.
	local groupLines: { [string]: number }, testLines: { [any]: { [string]: number } }
	local ids: { [Test]: number? } = {}
	local isRunning, hasRun, hasFailed, found = false, false, false, 0
	local began, blamed = 0, nil :: Types.Failure?

	local listener = { is_tiniest_plugin = true }
	function listener.before_test(test: Test)
		if ids[test] then
			began, blamed = os.clock(), nil
			session.start(ids[test] :: number)
		end
	end
	function listener.after_test(test: Test, result: any)
		if ids[test] then
			local failure = if result.status == "pass" then blamed else failureOf(result.error)
			hasFailed = hasFailed or failure ~= nil
			session.finish(ids[test] :: number, (os.clock() - began) * 1000, failure)
		end
	end
	function session.blameRunning(failure)
		blamed = blamed or failure
	end

	-- Announces the spec's own tests that the run selects, and returns those to run.
	local function choose(tests: { Test }): { Test }
		local root, testOf = Tree.root(), {}
		for _, test in tests do
			local labels, group = test.labels, root
			local line = (testLines[test.run] or {})[labels[#labels]] or 0
			if line == 0 and target.path ~= target.options.script then
				continue
			end
			for index = 1, #labels - 1 do
				local siblings = group.children :: { Tree.Node }
				local last = siblings[#siblings]
				group = if last
						and last.children
						and last.name == labels[index]
					then last
					else Tree.addGroup(group, labels[index], groupLines[labels[index]] or 0)
			end
			found += 1
			testOf[Tree.addTest(group, labels[#labels], line, test.run)] = test
		end
		local chosen = {}
		if next(testOf) and Reporting.announce(session, root, target) then
			inOrder(root, function(node)
				ids[testOf[node]] = node.id
				table.insert(chosen, testOf[node])
			end)
		end
		return chosen
	end

	local function listenTo(configured: Types.Globals)
		local describe, test, runTests = configured.describe, configured.test, configured.run_tests
		function configured.describe(label: string, inner: () -> ())
			groupLines[label] = session.line()
			describe(label, inner)
		end
		function configured.test(label: string, run: () -> ())
			testLines[run] = testLines[run] or {}
			testLines[run][label] = session.line()
			test(label, run)
		end
		function configured.run_tests(tests: { Test }, options: any): any
			-- A test may run tests of its own.
			if isRunning then
				return runTests(tests, options)
			end
			local result: any
			isRunning = true
			Listening.quietly(session, function()
				result = runTests(choose(tests), options)
			end)
			isRunning, hasRun = false, true
			return result
		end
	end

	Listening.onLoad(session, "tiniest", function(tiniest)
		local configure = rawget(tiniest, "configure")
		if
			type(configure) ~= "function"
			or not string.find(string.lower(debug.info(configure, "s")), "tiniest%.luau?$")
		then
			return
		end
		function tiniest.configure(options: Types.Globals): any
			local extended = table.clone(options)
			extended.plugins = table.clone(options.plugins or {})
			table.insert(extended.plugins, listener)
			local configured = configure(extended)
			listenTo(configured)
			return configured
		end
	end)

	return function(given)
		target, groupLines, testLines = given, {}, {}
		hasRun, hasFailed, found = false, false, 0
		local script: string = target.options.script
		local cache = session.modules.cache
		for _, other in target.options.otherSpecs do
			cache[other] = { function() end }
		end
		-- An earlier spec of the block has run the one, with a stand-in for the other.
		cache[script], cache[target.path] = nil, nil
		local ended = Listening.run(session, function()
			session.modules.load(script)
		end, function()
			return hasRun and hasFailed
		end)
		if ended and found == 0 then
			session.fault(
				"(load)",
				Failure.error(`{script} gave run_tests no test of {target.path}; add the spec there`)
			)
		end
	end
end
