--!strict
return function(count: number): number
	local sum = 0
	for index = 1, count do
		sum += index
	end
	return sum
end
