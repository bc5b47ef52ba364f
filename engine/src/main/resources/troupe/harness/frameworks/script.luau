--!strict
-- A file that is one test. It passes unless it raises, exits with or returns a non-zero number, or
-- returns functions, which nothing would call. Each TAP line that it prints is one more test.

local Failure = require("@troupe/failure")
local Program = require("@troupe/standalone/program")
local Reporting = require("@troupe/reporting")
local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")
local createTapReader = require("@troupe/standalone/tap")

local function holdsFunction(value: any, seen: { [any]: boolean }): boolean
	if type(value) == "table" and not seen[value] then
		seen[value] = true
		for _, inner in next, value do
			if holdsFunction(inner, seen) then
				return true
			end
		end
	end
	return type(value) == "function"
end

return function(session: Session.Session): (Types.Target) -> ()
	local function run(path: string): ...any
		local code = session.modules.load(path)
		if type(code) == "number" and code ~= 0 then
			session.blame(Failure.error(`the script returned {code}`))
		elseif holdsFunction(code, {}) then
			local what = if type(code) == "function" then "a function" else "a table of functions"
			session.blame(
				Failure.error(
					`{path} returned {what}, which nothing calls; include the script that runs it instead, or name the framework that it is written for`
				)
			)
		end
	end

	local function callReadingTap(body: Tree.Body): Types.Failure?
		local write, tap = session.write, createTapReader(session)
		function session.write(text, owner)
			write(text, owner)
			tap.read(text)
		end
		local failure = session.call(body)
		session.write = write
		local complaint = tap.close()
		return failure or if complaint then Failure.error(complaint) else nil
	end

	return function(target)
		local root = Tree.root()
		Tree.addTest(root, string.match(target.path, "[^/]*$") :: string, 1, function()
			Program.run(session, function()
				run(target.path)
			end, true)
		end)
		-- Asking for one of its TAP tests takes the whole script.
		table.clear(target.names)
		if session.load(function() end) and Reporting.announce(session, root, target) then
			local observer = Reporting.observer(session)
			observer.call = callReadingTap
			Runner.run(root, observer)
		end
	end
end
