--!strict
-- Specs written for lest.

local Reporting = require("@troupe/reporting")
local Session = require("@troupe/session")
local Types = require("@troupe/types")
local createApi = require("@troupe/lest/api")

return function(session: Session.Session): (Types.Target) -> ()
	local core = session.job.core
	if core then
		return require("@troupe/lest/own_core")(session, core)
	end
	local api = createApi(session.line)
	session.modules.provide("@lest", api.exports)

	return function(target)
		api.exports.reset()
		local loaded = session.load(function()
			session.modules.load(target.path)
		end)
		if loaded and Reporting.announce(session, api.root(), target) then
			api.run(Reporting.observer(session), function(test, key, text)
				session.backend.emit("snapshot", test.id, key, text)
			end)
		end
	end
end
