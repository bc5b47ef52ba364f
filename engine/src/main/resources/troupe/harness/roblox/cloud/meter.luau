--!strict
-- Counts use over the last minute, for a limit that is stated per minute.

local WINDOW_SECONDS = 60

-- Counts `amount` and gives true, unless that would pass the limit.
export type Meter = (amount: number, limit: number) -> boolean

local Meter = {}

function Meter.new(now: () -> number): Meter
	local uses: { [number]: { at: number, amount: number } } = {}
	local first, last, total = 1, 0, 0
	return function(amount, limit)
		local at = now()
		while first <= last and uses[first].at <= at - WINDOW_SECONDS do
			total -= uses[first].amount
			uses[first], first = nil, first + 1
		end
		if total + amount > limit then
			return false
		end
		last, total = last + 1, total + amount
		uses[last] = { at = at, amount = amount }
		return true
	end
end

return Meter
