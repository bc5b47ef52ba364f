--!strict
-- Rays, regions, and sets of faces and axes.

local Roblox = require("@troupe/roblox/types")

local FACES = { "Right", "Top", "Back", "Left", "Bottom", "Front" }
local AXES = { "X", "Y", "Z" }

-- The axis of a face, or an axis itself.
local function axisOf(name: string): string
	local position = table.find(FACES, name)
	return if position then AXES[(position - 1) % #AXES + 1] else name
end

return function(realm: Roblox.Realm)
	local datatypes = realm.datatypes
	local globals, vector3 = realm.globals, realm.vector3
	local Ray = datatypes.define("Ray", { "Origin", "Direction" }, "{%*}, {%*}")
	local Region3 = datatypes.define("Region3", { "CFrame", "Size" }, "%*; %*")
	local Region3int16 = datatypes.define("Region3int16", { "Min", "Max" }, "%*; %*")

	local function vectorOr(value: any): any
		return vector3.wrap(if value == nil then vector.zero else vector3.type.check(value))
	end

	local function newRay(origin: any, direction: any): any
		return Ray.make({ Origin = vectorOr(origin), Direction = vectorOr(direction) })
	end
	function Ray.getters.Unit(self: any)
		return newRay(self.Origin, self.Direction.Unit)
	end
	function Ray.methods.ClosestPoint(self: any, point: any)
		return self.Origin + self.Direction * math.max(self.Direction:Dot(point - self.Origin), 0)
	end
	function Ray.methods.Distance(self: any, point: any)
		return (Ray.methods.ClosestPoint(self, point) - point).Magnitude
	end

	local function newRegion(first: any, second: any): any
		local min, max = vectorOr(first), vectorOr(second)
		return Region3.make({ CFrame = globals.CFrame.new((min + max) / 2), Size = max - min, min = min, max = max })
	end
	function Region3.methods.ExpandToGrid(self: any, step: number)
		return newRegion((self.min / step):Floor() * step, (self.max / step):Ceil() * step)
	end

	local function newRegionInt16(min: any, max: any): any
		return Region3int16.make({ Min = min or globals.Vector3int16.new(), Max = max or globals.Vector3int16.new() })
	end

	local function setOf(name: string, fields: { string }, fieldOf: (string) -> string)
		local Set = datatypes.define(name, fields)
		for _, face in FACES do
			Set.getters[face] = function(self: any)
				return self[fieldOf(face)]
			end
		end
		function Set.metamethods.__tostring(value: any): string
			local held = {}
			for _, field in fields do
				held[#held + 1] = if value[field] then field else nil :: any
			end
			return table.concat(held, ", ")
		end
		local function new(...: any): any
			local state = {}
			for _, field in fields do
				state[field] = false
			end
			for _, item in { ... } do
				-- The engine ignores any other value.
				if realm.typeof(item) == "EnumItem" then
					state[fieldOf(item.Name)] = true
				end
			end
			return Set.make(state)
		end
		return { new = new }
	end

	return {
		Ray = { new = newRay },
		Region3 = { new = newRegion },
		Region3int16 = { new = newRegionInt16 },
		Faces = setOf("Faces", FACES, tostring),
		Axes = setOf("Axes", AXES, axisOf),
	}
end
