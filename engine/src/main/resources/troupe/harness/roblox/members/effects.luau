--!strict
-- What is only seen: particles, the time of day and assets. Nothing is drawn or loaded.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local HOURS = 24
local AXIAL_TILT = 23.5
-- The property that names the asset of each class that PreloadAsync reports on.
local ASSETS: { [string]: string } = {
	Animation = "AnimationId",
	Decal = "Texture",
	ImageButton = "Image",
	ImageLabel = "Image",
	MeshPart = "MeshId",
	Sound = "SoundId",
}

local function draw() end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties = realm.tree, realm.properties
	local lighting = { methods = {} :: Roblox.Methods, getters = {} :: Roblox.Getters, setters = {} :: Roblox.Setters }

	function lighting.setters.ClockTime(node: Node, hours: any)
		properties.store(node, "ClockTime", realm.datatypes.float(hours % HOURS))
		properties.announce(node, "TimeOfDay")
	end
	function lighting.methods.GetMinutesAfterMidnight(node: Node)
		return properties.stored(node, "ClockTime") * 60
	end
	function lighting.methods.SetMinutesAfterMidnight(node: Node, minutes: number)
		lighting.setters.ClockTime(node, minutes / 60)
	end
	function lighting.getters.TimeOfDay(node: Node): any
		return os.date("!%H:%M:%S", math.round(properties.stored(node, "ClockTime") * 3600))
	end
	function lighting.setters.TimeOfDay(node: Node, text: any)
		local hours, unit = 0, 1
		for field in string.gmatch(text, "%d+") do
			hours, unit = hours + (tonumber(field) :: number) * unit, unit / 60
		end
		lighting.setters.ClockTime(node, hours)
	end

	-- The sun rises along X at six, and its path leans by the latitude less the tilt of the Earth's axis.
	function lighting.methods.GetSunDirection(node: Node)
		local angle = (properties.stored(node, "ClockTime") - 6) / HOURS * 2 * math.pi
		local lean = math.rad(properties.stored(node, "GeographicLatitude") - AXIAL_TILT)
		return realm.vector3.wrap(
			vector.create(math.cos(lean) * math.cos(angle), math.cos(lean) * math.sin(angle), math.sin(lean))
		)
	end
	function lighting.methods.GetMoonDirection(node: Node)
		return -lighting.methods.GetSunDirection(node)
	end

	local function preload(_: Node, items: { any }, callback: ((string, any) -> ())?)
		if type(items) ~= "table" then
			realm.datatypes.reject(items, "table")
		end
		realm.scheduler.nextFrame()
		if callback == nil then
			return
		end
		local success = realm.globals.Enum.AssetFetchStatus.Success
		for _, item in items do
			local top = tree.nodes[item]
			if top == nil then
				callback(tostring(item), success)
				continue
			end
			for _, node in tree.descendants(top, { top }) do
				local id = ASSETS[node.className] and properties.stored(node, ASSETS[node.className])
				if id and id ~= "" then
					callback(id, success)
				end
			end
		end
	end

	local function queueSize(_: Node): any
		return 0
	end

	return {
		ContentProvider = {
			methods = { Preload = draw, PreloadAsync = preload } :: Roblox.Methods,
			getters = { RequestQueueSize = queueSize },
		},
		Lighting = lighting,
		ParticleEmitter = { methods = { Clear = draw, Emit = draw } :: Roblox.Methods },
		Trail = { methods = { Clear = draw } :: Roblox.Methods },
	}
end
