--!strict
-- Standard Luau, plus whatever the runtime brings.

local Await = require("@troupe/await")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

return function(session: Session.Session): Types.Host
	return { shared = {}, await = Await.on(session.backend.task) }
end
