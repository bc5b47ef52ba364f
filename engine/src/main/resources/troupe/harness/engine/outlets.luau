--!strict
--# selene: allow(undefined_variable)
-- The ways that a bundle's lines get back to Troupe.

local Engine = require("@troupe/engine/types")

export type Outlet = {
	-- A line that is `optional` is only something that a test printed.
	write: (line: string, optional: boolean) -> (),
	-- Called whenever Troupe must know how far the script has got.
	flush: (() -> ())?,
	-- Whether no more blocks should start.
	isFull: (() -> boolean)?,
	-- Gives what the script returns.
	close: (() -> { string }?)?,
}

-- Open Cloud returns at most 4 MB of JSON.
local RESULT_BYTES = 3.8e6
local PLENTY_BYTES = 2e6
local GARGANTUAN_BUFFER_BYTES = 16 * 1024
-- A line of 5,000 characters is known to overflow it.
local STUDIO_BUFFER_BYTES = 8 * 1024

local function printLine(line: string)
	print(line)
end

-- For an engine that prints into a buffer, which only more output flushes. The padding is a message that means
-- nothing, so that it is not taken for a test's output in a log that adds to each line.
local function padded(bundle: Engine.Bundle, bufferBytes: number): Outlet
	local padding = `{table.concat(bundle.mark)}["padding"]{string.rep(" ", bufferBytes)}`
	local function pad(): nil
		print(padding)
		return nil
	end
	return { write = printLine, flush = pad, close = pad }
end

local Outlets: { [string]: (bundle: Engine.Bundle, owner: Engine.Owner) -> Outlet } = {}

function Outlets.session(_bundle, owner): Outlet
	return { write = owner.write }
end

-- A launched Studio loads the plugin too, which stops when it sees this. CoreGui is never saved or shared.
function Outlets.log(bundle): Outlet
	pcall(function()
		local sign = Instance.new("Folder")
		sign.Name = "TroupeLaunched"
		sign.Parent = game:GetService("CoreGui")
	end)
	return padded(bundle, STUDIO_BUFFER_BYTES)
end

-- An older Gargantuan can only print.
function Outlets.stdout(bundle): Outlet
	local _, process = pcall(function()
		return game:GetService("ProcessService")
	end)
	local function write(line: string)
		process:WriteToStdout(line .. "\n")
		process:FlushStdout()
	end
	if pcall(write, "") then
		return { write = write }
	end
	return padded(bundle, GARGANTUAN_BUFFER_BYTES)
end

-- The lines are the task's return value. The log has them too, for a task that never returns.
function Outlets.result(bundle): Outlet
	local lines, bytes, began = {}, 0, os.clock()
	return {
		write = function(line, optional)
			local size = #line + select(2, string.gsub(line, '["\\]', "")) + 3
			if optional and bytes + size > PLENTY_BYTES then
				return
			end
			bytes += size
			if bytes <= RESULT_BYTES then
				table.insert(lines, line)
				if not optional then
					print(line)
				end
			end
		end,
		isFull = function()
			return bytes > PLENTY_BYTES or os.clock() - began > (bundle.startWithinSeconds or math.huge)
		end,
		close = function()
			return lines
		end,
	}
end

return Outlets
