--!strict
-- `Enum`. Each enum and each item is made once, so an item works as a table key.

local Roblox = require("@troupe/roblox/types")

type State = { name: string, object: any, items: { any }, byKey: { [any]: any } }

-- The old names of items, which the engine still answers to and the API database lacks.
local RENAMED: { [string]: string } = {
	AccessoryType = "TeeShirt=TShirt",
	AssetType = "TeeShirt=TShirt TeeShirtAccessory=TShirtAccessory",
	AvatarAssetType = "TeeShirtAccessory=TShirtAccessory",
	Axis = "Left=X Right=X Bottom=Y Top=Y Back=Z Front=Z",
	BinType = "Laser=Script Rocket=Script Slingshot=Script",
	CatalogSortType = "RecentlyUpdated=RecentlyCreated",
	ConnectionError = "DisconnectNoResponse=DisconnectRaknetErrors",
	ContextActionPriority = "Default=Medium",
	DeveloperMemoryTag = "PhysicsParts=BaseParts",
	ExplosionType = "CratersAndDebris=Craters",
	ExternalEditorMode = "CustomEditor=UserSelectedEditor",
	Font = "GothamSemibold=GothamMedium Montserrat=Gotham MontserratMedium=GothamMedium "
		.. "MontserratBold=GothamBold MontserratBlack=GothamBlack",
	FormFactor = "Block=Brick",
	InputType = "Action1=NoInput Action2=NoInput Action3=NoInput Action4=NoInput Action5=NoInput "
		.. "LeftTread=NoInput RightTread=NoInput Steer=NoInput Throtle=NoInput Throttle=NoInput UpDown=NoInput",
	KeyCode = "Unknown=None Touch=TouchPosition",
	Material = "Aluminum=Foil",
	ModelLevelOfDetail = "Deactivated=Disabled",
	RaycastFilterType = "Blacklist=Exclude Whitelist=Include",
	SurfaceType = "Bumps=Glue Spawn=Smooth Unjoinable=Smooth",
	ThreadPoolConfig = "PartialThread=Auto",
}

-- An item's place in a table comes from its value, since it may be made before a world is, or long after.
local ENUM_SPACING = 4099

return function(realm: Roblox.Realm): Roblox.Enums
	local datatypes = realm.datatypes
	local ask = realm.session.backend.ask
	local Enum = datatypes.define("Enum", {})
	local EnumItem = datatypes.define("EnumItem", { "Name", "Value", "EnumType" })
	local enums: { [string]: State } = {}
	EnumItem.legacy = { "Name", "Value" }

	local function stateOf(name: string): State?
		local values = enums[name] == nil and ask("enum", name)
		if values then
			local state: State = { name = name, object = nil, items = {}, byKey = {} }
			enums[name], state.object = state, Enum.make(state)
			for itemName, value in values do
				table.insert(
					state.items,
					EnumItem.make(
						{ Name = itemName, Value = value, EnumType = state.object },
						#name * ENUM_SPACING + value
					)
				)
			end
			table.sort(state.items, function(a, b)
				return a.Value < b.Value or (a.Value == b.Value and a.Name < b.Name)
			end)
			for _, item in state.items do
				state.byKey[item.Name], state.byKey[item.Value] = item, state.byKey[item.Value] or item
				state.byKey[item] = item
			end
			for old, new in string.gmatch(RENAMED[name] or "", "(%w+)=(%w+)") do
				state.byKey[old] = state.byKey[old] or state.byKey[new]
			end
		end
		return enums[name]
	end

	function EnumItem.metamethods.__tostring(item: any): string
		return `Enum.{item.EnumType}.{item.Name}`
	end
	function EnumItem.methods.IsA(self: any, name: string)
		return tostring(self.EnumType) == name
	end

	local indexMethod = Enum.metamethods.__index
	function Enum.metamethods.__index(enum: any, key: any): any
		local state = Enum.check(enum)
		if Enum.methods[key] then
			return indexMethod(enum, key)
		end
		return type(key) == "string" and state.byKey[key]
			or error(`{key} is not a valid member of "Enum.{state.name}"`, 0)
	end
	function Enum.metamethods.__tostring(enum: any): string
		return Enum.check(enum).name
	end
	function Enum.methods.GetEnumItems(self: State)
		return table.clone(self.items)
	end
	function Enum.methods.FromName(self: State, name: any)
		return self.byKey[tostring(name)]
	end
	function Enum.methods.FromValue(self: State, value: any)
		return self.byKey[tonumber(value)]
	end

	local function getEnums(): { any }
		local all = {}
		for index, name in ask("enums") do
			all[index] = (stateOf(name) :: State).object
		end
		return all
	end

	return {
		index = function(key: any): any
			if key == "GetEnums" then
				return getEnums
			end
			return (stateOf(tostring(key)) or error(`{key} is not a valid member of "Enum"`, 0)).object
		end,
		itemOf = function(name: string, value: any): any
			local state = stateOf(name)
			return state and state.byKey[value]
		end,
	}
end
