--!strict
--# selene: allow(undefined_variable)
-- Runs one script from the bridge, and streams the lines that it writes.

local REPORT_SECONDS = 0.25
local HEARTBEAT_SECONDS = 2
-- HttpService refuses a body of more than 1 MB.
local MAX_REPORT_BYTES = 512 * 1024
local MAX_TRIES = 5

-- Sends the bytes that follow the first `from`, and returns whether the bridge took them.
export type Report = (from: number, text: string, isLast: boolean) -> boolean

local Job = {}

-- Returns a function that cancels the job.
function Job.start(code: string, report: Report): () -> ()
	local lines: { string } = {}
	local isFinished = false
	local cleanUp: (() -> ())? = nil
	local sleeper: thread? = nil

	local function wake()
		local thread = sleeper
		sleeper = nil
		if thread then
			task.defer(thread)
		end
	end

	local function finish()
		isFinished = true
		wake()
	end

	local owner = {
		write = function(line: string)
			table.insert(lines, line .. "\n")
		end,
		onCancel = function(stop: () -> ())
			cleanUp = stop
		end,
	}

	local runner = task.defer(function()
		local ok, problem = pcall(function()
			assert(loadstring(code, "=troupe"))(owner)
		end)
		if not ok then
			owner.write(tostring(problem))
		end
		finish()
	end)

	local function cancel()
		if not isFinished then
			task.cancel(runner)
			if cleanUp then
				cleanUp()
			end
			finish()
		end
	end

	local function deliver(from: number, text: string, isLast: boolean): boolean
		for _ = 1, MAX_TRIES do
			if report(from, text, isLast) then
				return true
			end
			task.wait(REPORT_SECONDS)
		end
		return false
	end

	task.spawn(function()
		local sent, unsent, reportedAt = 0, "", os.clock()
		local isLast = false
		while not isLast do
			if not isFinished and unsent == "" then
				sleeper = coroutine.running()
				task.delay(REPORT_SECONDS, wake)
				coroutine.yield()
			end
			unsent ..= table.concat(lines)
			table.clear(lines)
			local text = string.sub(unsent, 1, MAX_REPORT_BYTES)
			unsent = string.sub(unsent, #text + 1)
			isLast = isFinished and unsent == ""
			if isLast or text ~= "" or os.clock() - reportedAt > HEARTBEAT_SECONDS then
				if not deliver(sent, text, isLast) then
					cancel()
					return
				end
				sent, reportedAt = sent + #text, os.clock()
			end
		end
	end)

	return cancel
end

return Job
