--!strict
-- Runs one block. Every backend ends up here.

local Session = require("@troupe/session")
local Types = require("@troupe/types")

return function(backend: Types.Backend, job: Types.Job)
	local import: any = require
	if job.options.seed then
		math.randomseed(job.options.seed)
	end
	local session = Session.new(backend, job, import(`@troupe/hosts/{job.host}`))
	local runSpec: (Types.Target) -> () = import(`@troupe/frameworks/{job.framework}`)(session)
	for _, target in job.targets do
		session.enter(target.path)
		runSpec(target)
	end
	local finish = session.host.finish
	if finish then
		session.attempt("(teardown)", finish)
	end
	backend.emit("done")
end
