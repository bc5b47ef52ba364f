--!strict
-- Joins a tree to a session: announces what is selected, and reports each verdict as an event.

local Runner = require("@troupe/runner")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")

local Reporting = {}

local function declare(session: Session.Session, nodes: { Tree.Node }, parent: number)
	for _, node in nodes do
		if node.isSilent then
			continue
		end
		local facts = node.mark and { [node.mark :: string] = true }
		local id = session.declare(if node.children then "group" else "test", parent, node.name, node.line, facts)
		node.id = id
		if node.children then
			declare(session, node.children, id)
		end
	end
end

-- Announces a node that a test or a hook has declared. Only a skip keeps it from running.
function Reporting.announceLate(session: Session.Session, node: Tree.Node, group: Tree.Node)
	local marked: Tree.Node? = node
	while marked and marked.mark == nil do
		marked = marked.parent
	end
	node.mark = if marked and marked.mark == "skip" then "skip" else nil
	Tree.select(node, nil, nil, { keepsEmptyGroups = true })
	declare(session, { node }, group.id or 0)
end

-- A group that is marked as skipped counts, since it leaves its tests out on purpose.
local function holdsTest(node: Tree.Node): boolean
	for _, child in node.children or {} :: { Tree.Node } do
		if holdsTest(child) then
			return true
		end
	end
	return node.children == nil or node.mark == "skip"
end

-- Selects and announces the tests of a collected tree, and returns whether to run them.
function Reporting.announce(
	session: Session.Session,
	root: Tree.Node,
	target: Types.Target,
	rules: Tree.Rules?
): boolean
	if not holdsTest(root) then
		session.backend.emit("empty", #(root.children :: { Tree.Node }) > 0)
	end
	if Tree.select(root, session.job.filter, target, rules) then
		session.backend.emit("focus")
	end
	if session.job.options.shuffle then
		Tree.shuffle(root, require("@troupe/shuffle")(session.job.options.seed))
	end
	declare(session, root.children :: { Tree.Node }, 0)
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
			if test.id then
				session.start(test.id)
			else
				session.step(test.name)
			end
		end,
		finish = function(test, ms, failure, origin)
			if test.id then
				session.finish(test.id, ms, failure, origin)
			end
		end,
		skip = function(test)
			if test.id then
				session.skip(test.id, test.reason, test.byFocus)
			end
		end,
		hookFailed = function(group, kind, failure)
			session.finish(session.declare("test", group.id or 0, `({kind})`, group.line), 0, failure, kind)
		end,
	}
end

return Reporting
