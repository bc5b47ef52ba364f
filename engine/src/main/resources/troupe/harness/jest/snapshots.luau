--!strict
-- Names a spec's snapshots as Jest does. Java compares and stores them.

local Session = require("@troupe/session")
local Tree = require("@troupe/tree")

export type Snapshots = {
	-- Newest first.
	serializers: { any },
	-- Starts a spec, which has the options of its `snapshotFormat`.
	reset: (format: { [string]: any }?) -> (),
	-- Starts an attempt of a test, and forgets what an earlier attempt took.
	begin: (test: Tree.Node) -> (),
	take: (value: any, hint: string?) -> (),
	-- Whether the attempt took one that is not what the module `file` has stored.
	differ: (file: string) -> boolean,
	finish: () -> (),
}

return function(session: Session.Session, typeOf: (any) -> string): Snapshots
	local snapshots = ({ serializers = {} } :: any) :: Snapshots
	local options: { [string]: any }, running: Tree.Node? = {}, nil
	-- Tests of one name share a count.
	local counts: { [string]: number } = {}
	local taken: { { name: string, text: string, line: number } } = {}

	function snapshots.reset(format)
		options, counts = table.clone(format or {}), {}
		options.plugins, options.typeof, options.session = snapshots.serializers, typeOf, session
	end

	function snapshots.begin(test)
		running = test
		table.clear(taken)
	end

	function snapshots.take(value, hint)
		local test = running or error("a snapshot can be taken only while a test is running", 0)
		local name = string.gsub(if hint then `{test.fullName}: {hint}` else test.fullName, "\r\n?", "\n")
		local text = require("@troupe/jest/pretty").snapshot(value, options)
		table.insert(taken, { name = name, text = text, line = session.line() })
	end

	function snapshots.differ(file)
		local stored, own = session.modules.load(file), table.clone(counts)
		for _, snapshot in taken do
			own[snapshot.name] = (own[snapshot.name] or 0) + 1
			local text = stored[`{snapshot.name} {own[snapshot.name]}`]
			if text and text ~= snapshot.text and text ~= `\n{snapshot.text}\n` then
				return true
			end
		end
		return false
	end

	function snapshots.finish()
		local id = (running :: Tree.Node).id
		for _, snapshot in taken do
			local name = snapshot.name
			counts[name] = (counts[name] or 0) + 1
			if id then
				session.backend.emit("snapshot", id, `{name} {counts[name]}`, snapshot.text, snapshot.line)
			end
		end
		running = nil
	end

	return snapshots
end
