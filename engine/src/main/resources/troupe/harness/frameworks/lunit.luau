--!strict
-- Classes written for @rbxts/lunit, compiled by roblox-ts. A target's path is the TypeScript file.

local Choice = require("@troupe/lunit/choice")
local Classes = require("@troupe/lunit/classes")
local Failure = require("@troupe/failure")
local Failures = require("@troupe/lunit/failures")
local Lunit = require("@troupe/lunit/types")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local runClass = require("@troupe/lunit/class_run")

local UNCOMPILED =
	"the compiled module lacks this test, so it is out of date; check tsconfig.json, lunit.compileCommand and lunit.skipCompile"

return function(session: Session.Session): (Types.Target) -> ()
	local options: Lunit.Options = session.job.options :: any
	-- Both are loaded with the first module.
	local runtime: Lunit.Runtime, lunit: any

	local function scriptOf(id: string): unknown
		return (session.host.own :: any)(id).script
			or error(`the place has no ModuleScript for {id}; check that the Rojo project maps it`, 0)
	end

	-- A package finds its runtime in `_G`, where only `TS.import` puts it.
	local function import(id: string): any
		return runtime.import(scriptOf(options.runtime), scriptOf(id))
	end

	local function loadRuntime()
		runtime = session.modules.load(options.runtime)
		local getModule = runtime.getModule
		-- npm may have hoisted the dependencies to a folder above the project, beside the runtime.
		runtime.getModule = function(context, ...)
			local ok, found = pcall(getModule, context, ...)
			return if ok then found else getModule(scriptOf(options.runtime), ...)
		end
	end

	local function load(module: string?, failures: Failures.Failures): any
		if module == nil then
			error(
				"the compiler made no module of this file as it is now; check tsconfig.json, lunit.compileCommand and lunit.outDir",
				0
			)
		elseif runtime == nil then
			loadRuntime()
		end
		lunit = lunit or import(options.lunit)
		if type(lunit) ~= "table" or lunit.TestRunner == nil or lunit.TestRunner.fromClasses == nil then
			error(`{options.lunit} is not @rbxts/lunit 4 or later; upgrade it, or correct lunit.lunitRoot`, 0)
		end
		local async = runtime.async
		failures.watch(runtime)
		local exports = import(module)
		runtime.async = async
		return exports
	end

	local function explain(thrown: Types.Failure, failures: Failures.Failures): Types.Failure
		local chain = failures.chain(thrown)
		local failure = failures.relocate(thrown, 0)
		local lines = { failure.message }
		if #chain > 0 then
			table.insert(lines, `The module failed to load, at {table.concat(chain, " -> ")}.`)
		end
		if #chain > 0 and options.foreignTag == "Studio" then
			table.insert(lines, 'If it needs the engine, give its class @Tag("Studio"), and it is not loaded here.')
		end
		return Failure.error(table.concat(lines, "\n"), thrown.trace)
	end

	-- Why none of a class's tests can run, if that is so, and whether each is to have a block.
	local function assess(class: Lunit.Class, own: Lunit.TargetOptions): (string?, boolean)
		local wantsSplit, obstacle = Classes.wantsSplit(class)
		if class.value == nil then
			return `{class.name} is not exported, so it cannot run; end its file with: export = {class.name};`, false
		elseif own.maySplit and obstacle then
			return `{class.name} has @Tag("Parallel") but cannot be split safely: {obstacle}; remove the tag, or restructure the class`,
				false
		end
		return nil, own.maySplit == true and wantsSplit
	end

	-- Gives a verdict to each case that needs no running, and leaves the class with the others.
	local function settleUnrun(class: Lunit.Class, failures: Failures.Failures, problem: Types.Failure?, origin: string)
		local toRun = {}
		local isDisabled, reason = Classes.isDisabled(class.metadata)
		for _, method in class.methods do
			for _, case in method.cases do
				if problem then
					session.finish(case.id, 0, failures.relocate(problem, method.line), origin)
				elseif method.isUncompiled then
					session.finish(case.id, 0, failures.relocate(Failure.error(UNCOMPILED), method.line), origin)
				elseif isDisabled then
					session.skip(case.id, reason)
				elseif case.displaced then
					session.skip(case.id, "another test of this class has @Only", true)
				elseif toRun[#toRun] ~= method then
					table.insert(toRun, method)
				end
			end
		end
		class.methods = toRun
	end

	return function(target)
		local own: Lunit.TargetOptions = target.options :: any
		local failures = Failures.new(options, target)
		if not session.load(function() end) then
			return
		end
		local exports = nil
		session.step("(load)", options.loadMs)
		local thrown = session.call(function()
			exports = load(own.module, failures)
		end)
		local loadFailure = thrown and explain(thrown, failures)
		local classes = Classes.of(if thrown then nil else exports, own.outline)
		local isFocused = Choice.narrow(classes, session.job, target)
		local isAnyAnnounced = false

		for _, class in classes do
			if #class.methods == 0 or (loadFailure and session.job.collectOnly) then
				continue
			end
			local obstacle, isSplit = assess(class, own)
			local classId = Choice.announce(session, class, isSplit)
			isAnyAnnounced = true
			if not session.job.collectOnly then
				local problem = loadFailure or if obstacle then Failure.error(obstacle) else nil
				settleUnrun(class, failures, problem, if loadFailure then "(load)" else "(class)")
				if #class.methods > 0 then
					runClass(session, class, classId, failures, runtime, lunit)
				end
			end
		end
		if loadFailure and not isAnyAnnounced then
			session.fault("(load)", failures.relocate(loadFailure, 0))
		elseif isFocused then
			session.backend.emit("focus")
		end
	end
end
