--!strict
-- Lets a host tidy up when a test ends, or is tried again. A block that has no need of this never loads it.

local Session = require("@troupe/session")
local Types = require("@troupe/types")

-- `tidy` is told how the test ended, if it has. If it gives a failure, a test that had passed fails with that.
return function(session: Session.Session, tidy: (id: number?, failure: Types.Failure?) -> Types.Failure?)
	local start, finish = session.start, session.finish

	function session.start(id, limitMs)
		if session.running and not session.isPreparing then
			tidy()
		end
		start(id, limitMs)
	end

	function session.finish(id, ms, failure, origin)
		local late = tidy(id, failure)
		finish(id, ms, failure or late, origin)
	end
end
