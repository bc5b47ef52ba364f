--!strict
-- BrickColor.

local Palette = require("@troupe/roblox/datatypes/palette")
local Roblox = require("@troupe/roblox/types")

local MEDIUM_STONE_GREY = 194
local NAMED: { [string]: number } =
	{ White = 1, Gray = 194, DarkGray = 199, Black = 26, Red = 21, Yellow = 24, Green = 28, Blue = 23 }

return function(realm: Roblox.Realm)
	local datatypes = realm.datatypes
	local Color3 = realm.globals.Color3
	local BrickColor = datatypes.define("BrickColor", { "Name", "Number", "Color", "r", "g", "b" }, "%s")
	local colours, byKey, library = {}, {}, {} :: { [string]: any }

	for number, name, hex in string.gmatch(Palette.colours, "(%d+) ([^#]+) #(%x+)") do
		local colour = Color3.fromHex(hex)
		local state =
			{ Name = name, Number = tonumber(number), Color = colour, r = colour.R, g = colour.G, b = colour.B }
		table.insert(colours, state)
		byKey[state.Number :: any], byKey[name] = state, byKey[name] or state
	end

	local function nearest(r: number, g: number, b: number): any
		local best, least = nil, math.huge
		for _, state in colours do
			local distance = math.abs(state.r - r) + math.abs(state.g - g) + math.abs(state.b - b)
			if distance < least then
				best, least = state, distance
			end
		end
		return best
	end

	function library.new(key: any, g: number?, b: number?): any
		if realm.typeof(key) == "Color3" then
			return library.new(key.R, key.G, key.B)
		end
		return BrickColor.make(if g and b then nearest(key, g, b) else byKey[key] or byKey[MEDIUM_STONE_GREY])
	end

	local swatches = {}
	for number in string.gmatch(Palette.swatches, "%d+") do
		table.insert(swatches, tonumber(number))
	end
	function library.palette(index: number): any
		return library.new(swatches[index + 1] or error("palette index out of bounds", 0))
	end
	function library.random(): any
		return library.palette(math.random(0, #swatches - 1))
	end
	library.Random = library.random
	for name, number in NAMED do
		library[name] = function(): any
			return library.new(number)
		end
	end

	return { BrickColor = library }
end
