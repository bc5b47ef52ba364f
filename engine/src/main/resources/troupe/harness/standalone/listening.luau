--!strict
-- For frameworks that run as the project's own copy, from the project's own script, while Troupe listens.

local Program = require("@troupe/standalone/program")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

local Listening = {}

-- Shows `meet` each table that a module returns, once, if the module's path holds `name` in any letter case.
function Listening.onLoad(session: Session.Session, name: string, meet: (exports: Types.Globals) -> ())
	local modules, met = session.modules, {}
	local load = modules.load
	function modules.load(id)
		local value = load(id)
		if type(value) == "table" and not met[value] and string.find(string.lower(id), name, 1, true) then
			local exports = if table.isfrozen(value) then table.clone(value) else value
			met[value], met[exports] = exports, exports
			meet(exports)
		end
		return if type(value) == "table" then met[value] or value else value
	end
end

-- Calls a harness that prints a report of its own, and returns what it printed outside any test.
function Listening.quietly(session: Session.Session, fn: () -> ...any): string
	local write, report = session.write, {}
	function session.write(text, owner)
		if session.running or owner then
			write(text, owner)
		else
			table.insert(report, text)
		end
	end
	local ok, thrown = pcall(fn)
	session.write = write
	if not ok then
		error(thrown, 0)
	end
	return table.concat(report)
end

-- Runs a script in which tests start and finish. `isExplained` says whether its failure only repeats theirs.
-- Returns whether it got to its end.
function Listening.run(session: Session.Session, main: () -> (), isExplained: () -> boolean): boolean
	if not session.load(function() end) then
		return false
	end
	local failure = session.call(Program.run, session, main, false)
	local stopped = session.running
	if stopped then
		session.finish(stopped, 0, failure or { type = "error", message = "the script exited during this test" })
		return false
	elseif failure and not isExplained() then
		session.fault("(load)", failure)
		return false
	end
	return true
end

return Listening
