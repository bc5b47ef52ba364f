--!strict
-- Specs written for lest.

local Reporting = require("@troupe/reporting")
local Session = require("@troupe/session")
local Tree = require("@troupe/tree")
local Types = require("@troupe/types")
local createApi = require("@troupe/lest/api")

return function(session: Session.Session): (Types.Target) -> ()
	local core = session.job.core
	if core then
		return require("@troupe/lest/own_core")(session, core)
	end
	local api = createApi(session.line)
	session.modules.provide("@lest", api.exports)
	local setUpHooks: Tree.Hooks? = nil

	-- The set-up files run once for a block, and their hooks are for each of its specs.
	local function addSetUpHooks(root: Tree.Node)
		local hooks = setUpHooks or root.hooks :: Tree.Hooks
		setUpHooks, root.hooks = hooks, {}
		for kind: Tree.HookKind, bodies in hooks do
			for _, body in bodies do
				Tree.addHook(root, kind, body)
			end
		end
	end

	local function userdataText(value: any): string
		return require("@troupe/lest/userdata")(session, value)
	end

	return function(target)
		api.exports.reset()
		local loaded = session.load(function()
			addSetUpHooks(api.root())
			session.modules.load(target.path)
		end)
		if loaded and Reporting.announce(session, api.root(), target) then
			api.run(Reporting.observer(session), function(test, key, value)
				local text = require("@troupe/format").snapshot(value, userdataText)
				session.backend.emit("snapshot", test.id, key, text, session.line())
			end)
		end
	end
end
