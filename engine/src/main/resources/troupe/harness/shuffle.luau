--!strict
-- Shuffles lists by a seed. It leaves `math.random` alone, so that a shuffle changes nothing but the order.

local MODULUS, MULTIPLIER = 2 ^ 31 - 1, 48271

return function(seed: number): (list: { any }) -> ()
	local state = seed % (MODULUS - 1) + 1
	local function draw(count: number): number
		state = state * MULTIPLIER % MODULUS
		return state // 256 % count + 1
	end
	-- Small seeds start out alike.
	for _ = 1, 3 do
		draw(1)
	end
	return function(list)
		for index = #list, 2, -1 do
			local other = draw(index)
			list[index], list[other] = list[other], list[index]
		end
	end
end
