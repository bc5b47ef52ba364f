--!strict
-- Which collision groups a server has, and which pairs of them pass through each other. Its clients ask it too.

export type CollisionGroups = {
	names: { string },
	areCollidable: (first: string, second: string) -> boolean,
	setCollidable: (first: string, second: string, isCollidable: boolean) -> (),
}

return function(): CollisionGroups
	local apart: { [string]: { [string]: boolean } } = {}

	local function mark(first: string, second: string, isApart: boolean)
		apart[first] = apart[first] or {}
		apart[first][second] = isApart
	end

	return {
		names = { "Default" },
		areCollidable = function(first, second)
			return not (apart[first] and apart[first][second])
		end,
		setCollidable = function(first, second, isCollidable)
			mark(first, second, not isCollidable)
			mark(second, first, not isCollidable)
		end,
	}
end
