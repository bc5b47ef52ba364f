--!strict
-- Tells Java while a block leaves its core idle, so that another block may use it. A thread that
-- wakes on time shows that nothing else ran for long, whatever the block is waiting for.

local Types = require("@troupe/types")

local NAP_SECONDS = 0.004

-- Starts the thread, which runs only if the block yields. Timers may be late by `slackSeconds`.
return function(task: Types.Task, slackSeconds: number, report: () -> ()): thread
	return task.defer(function()
		while true do
			local before = os.clock()
			task.wait(NAP_SECONDS)
			if os.clock() - before < NAP_SECONDS + slackSeconds then
				report()
			end
		end
	end)
end
