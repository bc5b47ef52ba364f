--!strict
--# selene: allow(undefined_variable)
-- Keeps requests under HttpService's limit of 500 a minute: a burst and a minute's refill make 460.

local BURST = 100
local PER_SECOND = 6

local Budget = {}

-- Returns a function that waits until one more request is allowed.
function Budget.new(): () -> ()
	local left, counted = BURST, os.clock()
	return function()
		local now = os.clock()
		left = math.min(BURST, left + (now - counted) * PER_SECOND) - 1
		counted = now
		if left < 0 then
			task.wait(-left / PER_SECOND)
		end
	end
end

return Budget
