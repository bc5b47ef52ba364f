--!strict
-- Amounts are whole cents, so that sums never drift.

local Money = {}

function Money.percentOf(cents: number, percent: number): number
	return math.round(cents * percent / 100)
end

function Money.format(cents: number): string
	local sign = if cents < 0 then "-" else ""
	return string.format("%s$%d.%02d", sign, math.abs(cents) // 100, math.abs(cents) % 100)
end

return Money
