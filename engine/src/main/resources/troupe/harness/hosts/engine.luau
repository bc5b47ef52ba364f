--!strict
-- The real engine, with a block's own `_G`, `shared` and threads.

local Await = require("@troupe/await")
local Session = require("@troupe/session")
local Threads = require("@troupe/engine/threads")
local Types = require("@troupe/types")

return function(session: Session.Session): Types.Host
	local backend = session.backend
	local threads = Threads.new(session)
	local supplied: { [string]: string } = {}
	backend.ask("onClose", threads.cancel)

	local globals: Types.Globals = threads.globals
	globals._G, globals.shared, globals.warn = {}, {}, session.print
	-- The harness's own names files rather than lines of the bundle.
	globals.debug = debug

	return {
		shared = globals,
		own = function(id)
			return { script = backend.ask("script", id) }
		end,
		resolve = function(from, target)
			return typeof(target) == "Instance" and supplied[target.Name] or backend.ask("resolve", from, target)
		end,
		supply = function(name, id)
			supplied[name] = id
		end,
		await = Await.on(threads.scheduler),
		-- What the last test deferred gets its turn, and may still fail it.
		finish = function()
			threads.scheduler.defer(coroutine.running())
			coroutine.yield()
		end,
		owner = threads.owner,
		claimThread = threads.claim,
		task = threads.scheduler,
	}
end
