--!strict
-- Joins a tree to a session: announces what is selected, and reports each verdict as an event.

local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

local Reporting = {}

local function declare(session: Session.Session, group: Tree.Node)
	for _, node in group.children :: { Tree.Node } do
		local facts = node.mark and { [node.mark :: string] = true }
		node.id = session.declare(if node.children then "group" else "test", group.id or 0, node.name, node.line, facts)
		if node.children then
			declare(session, node)
		end
	end
end

-- Selects and announces the tests of a collected tree, and returns whether to run them.
function Reporting.announce(
	session: Session.Session,
	root: Tree.Node,
	target: Types.Target,
	rules: Tree.Rules?
): boolean
	if Tree.select(root, session.job.filter, target, rules) then
		session.backend.emit("focus")
	end
	declare(session, root)
	return not session.job.collectOnly
end

function Reporting.observer(session: Session.Session): Runner.Observer
	return {
		call = session.call,
		enter = function() end,
		hook = function(kind)
			session.step(kind)
		end,
		start = function(test)
			session.start(test.id :: number)
		end,
		finish = function(test, ms, failure, origin)
			session.finish(test.id :: number, ms, failure, origin)
		end,
		skip = function(test)
			session.skip(test.id :: number, test.reason, test.byFocus)
		end,
		hookFailed = function(group, kind, failure)
			session.finish(session.declare("test", group.id or 0, `({kind})`, group.line), 0, failure, kind)
		end,
	}
end

return Reporting
