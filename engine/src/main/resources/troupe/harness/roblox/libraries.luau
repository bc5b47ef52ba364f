--!strict
-- The globals that make Instances and datatypes. Each loads its part when it is first indexed.

local Roblox = require("@troupe/roblox/types")
local Realm = require("@troupe/roblox/realm")

local Libraries = {}

Libraries.parts = {
	Axes = "datatypes/geometry",
	BrickColor = "datatypes/brick_color",
	CFrame = "datatypes/cframe",
	Color3 = "datatypes/color3",
	ColorSequence = "datatypes/sequences",
	ColorSequenceKeypoint = "datatypes/sequences",
	Content = "datatypes/records",
	DateTime = "datatypes/date_time",
	DockWidgetPluginGuiInfo = "datatypes/records",
	Faces = "datatypes/geometry",
	FloatCurveKey = "datatypes/records",
	Font = "datatypes/records",
	Instance = "instances",
	NumberRange = "datatypes/sequences",
	NumberSequence = "datatypes/sequences",
	NumberSequenceKeypoint = "datatypes/sequences",
	OverlapParams = "datatypes/records",
	Path2DControlPoint = "datatypes/records",
	PathWaypoint = "datatypes/records",
	PhysicalProperties = "datatypes/records",
	Random = "datatypes/random",
	Ray = "datatypes/geometry",
	RaycastParams = "datatypes/records",
	Rect = "datatypes/layout",
	Region3 = "datatypes/geometry",
	Region3int16 = "datatypes/geometry",
	RotationCurveKey = "datatypes/records",
	SharedTable = "datatypes/shared_table",
	TweenInfo = "datatypes/records",
	UDim = "datatypes/layout",
	UDim2 = "datatypes/layout",
	Vector2 = "datatypes/vectors",
	Vector2int16 = "datatypes/vectors",
	Vector3 = "datatypes/vector3",
	Vector3int16 = "datatypes/vectors",
} :: { [string]: string }

-- The engine's other libraries and functions, which raise when they are called.
Libraries.refused = { "CatalogSearchParams", "SecurityCapabilities", "ValueCurveKey" }
Libraries.refusedFunctions = { "settings", "stats", "version" }

function Libraries.add(realm: Roblox.Realm)
	local globals = realm.globals

	local function refusal(what: string): () -> ()
		return function()
			realm.refuse(what)
		end
	end

	local names: { [Roblox.Fields]: string } = {}
	local function load(library: any, key: any): any
		local name = names[library]
		local part = Libraries.parts[name]
		if part == nil then
			return refusal(`{name}.{key}`)
		end
		getmetatable(library).__index = realm.use(part)[name]
		return library[key]
	end

	local function declare(name: string)
		local library: any = table.freeze(setmetatable({}, { __index = load }))
		globals[name], names[library] = library, name
	end
	for name in Libraries.parts do
		declare(name)
	end
	for _, name in Libraries.refused do
		declare(name)
	end
	for _, name in Libraries.refusedFunctions do
		globals[name] = refusal(name)
	end

	globals.Enum = realm.userdata("Enums", {
		__index = function(_, key)
			return realm.enums.index(key)
		end,
		__tostring = function()
			return "Enums"
		end,
	})()

	local extendVectors = realm.session.backend.extendVectors
	if extendVectors then
		local metatable: Roblox.Fields = { __type = "Vector3", __metatable = Realm.LOCKED }
		function metatable.__index(value: any, key: any): any
			metatable.__index = realm.vector3.type.metamethods.__index
			return value[key]
		end
		extendVectors(metatable)
	end
end

return Libraries
