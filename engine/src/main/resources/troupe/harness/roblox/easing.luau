--!strict
-- The curves of Enum.EasingStyle.

local BACK_OVERSHOOT = 1.70158
local ELASTIC_PERIOD = 0.3

local function power(exponent: number): (number) -> number
	return function(alpha)
		return alpha ^ exponent
	end
end

-- Each style as it eases in.
local STYLES = { Linear = power(1), Quad = power(2), Cubic = power(3), Quart = power(4), Quint = power(5) }

function STYLES.Sine(alpha: number): number
	return 1 - math.cos(alpha * math.pi / 2)
end

function STYLES.Circular(alpha: number): number
	return 1 - math.sqrt(1 - alpha * alpha)
end

function STYLES.Exponential(alpha: number): number
	return 2 ^ (10 * (alpha - 1))
end

function STYLES.Back(alpha: number): number
	return alpha * alpha * ((BACK_OVERSHOOT + 1) * alpha - BACK_OVERSHOOT)
end

function STYLES.Elastic(alpha: number): number
	return STYLES.Exponential(alpha) * math.cos((alpha - 1) * 2 * math.pi / ELASTIC_PERIOD)
end

-- The highest of four arches, each a quarter as high as the next.
function STYLES.Bounce(alpha: number): number
	local height = 0
	for index, centre in { 0, 1.5, 2.25, 2.625 } do
		height = math.max(height, 4 ^ (1 - index) - (2.75 * (1 - alpha) - centre) ^ 2)
	end
	return height
end

return function(alpha: number, style: string, direction: string): number
	local curve = STYLES[style]
	if alpha <= 0 or alpha >= 1 then
		return math.clamp(alpha, 0, 1)
	elseif direction == "InOut" then
		return if alpha < 0.5 then curve(2 * alpha) / 2 else 1 - curve(2 - 2 * alpha) / 2
	end
	return if direction == "In" then curve(alpha) else 1 - curve(1 - alpha)
end
