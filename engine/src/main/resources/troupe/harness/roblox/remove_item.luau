--!strict
-- Takes an item out of a list that has it once, and gives the place that it had. It looks from both ends, since
-- a list is mostly emptied from one of them.

return function<T>(list: { T }, item: T): number?
	local low, high = 1, #list
	while low <= high do
		local position = if rawequal(list[high], item) then high elseif rawequal(list[low], item) then low else nil
		if position then
			table.remove(list, position)
			return position
		end
		low, high = low + 1, high - 1
	end
	return nil
end
