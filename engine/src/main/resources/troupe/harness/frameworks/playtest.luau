--!strict
-- A place is a spec, and playing it is its test.

local Session = require("@troupe/session")
local Types = require("@troupe/types")

return function(session: Session.Session): (Types.Target) -> ()
	return function(target)
		if session.load(function() end) then
			session.modules.require(target.path, "@troupe/world").playtest()
		end
	end
end
