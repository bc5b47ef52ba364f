--!strict
-- The properties of an Instance: their defaults, what the project sets, assignment and `Changed`.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type Member = Roblox.Member

-- Starting values that the database lacks because the engine does not save them under these names.
local UNSAVED: { [string]: any } = {
	["Animation.AnimationId"] = "",
	["BasePart.AssemblyAngularVelocity"] = { 0, 0, 0 },
	["BasePart.AssemblyLinearVelocity"] = { 0, 0, 0 },
	["BasePart.LocalTransparencyModifier"] = 0,
	["BaseScript.Enabled"] = true,
	["DataModel.CreatorId"] = 0,
	["DataModel.CreatorType"] = "User",
	["DataModel.GameId"] = 0,
	["DataModel.JobId"] = "",
	["DataModel.PlaceId"] = 0,
	["DataModel.PlaceVersion"] = 0,
	["DataModel.PrivateServerId"] = "",
	["DataModel.PrivateServerOwnerId"] = 0,
	["Decal.Texture"] = "",
	["Humanoid.Health"] = 100,
	["Humanoid.Jump"] = false,
	["Humanoid.PlatformStand"] = false,
	["Humanoid.Sit"] = false,
	["ImageButton.Image"] = "",
	["ImageLabel.Image"] = "",
	["Lighting.ClockTime"] = 14,
	["MeshPart.MeshId"] = "",
	["MeshPart.TextureID"] = "",
	["ScreenGui.IgnoreGuiInset"] = false,
	["Sound.SoundId"] = "",
	["TextBox.Font"] = "Legacy",
	["TextButton.Font"] = "Legacy",
	["TextLabel.Font"] = "Legacy",
	["UICorner.CornerRadius"] = { 0, 8 },
	["UserInputService.GamepadEnabled"] = false,
	["UserInputService.KeyboardEnabled"] = false,
	["UserInputService.MouseEnabled"] = false,
	["UserInputService.TouchEnabled"] = false,
	["UserInputService.VREnabled"] = false,
	["WeldConstraint.Enabled"] = true,
}

-- Pairs of properties that are two views of one thing. Once one is set, the other is unknown here.
local TWINS: { [string]: string } = {
	AnimationId = "AnimationContent",
	AssemblyAngularVelocity = "RotVelocity",
	AssemblyLinearVelocity = "Velocity",
	BackgroundTransparency = "Transparency",
	ClockTime = "TimeOfDay",
	Disabled = "Enabled",
	Font = "FontFace",
	IgnoreGuiInset = "ScreenInsets",
	Image = "ImageContent",
	MeshId = "MeshContent",
	SoundId = "AudioContent",
	TextureID = "TextureContent",
}
for one, other in table.clone(TWINS) do
	TWINS[other] = one
end

-- The references that only the engine sets, and that it leaves empty on a server with no players.
local VACANT = { LocalPlayer = true, Occupant = true, SeatPart = true }

-- Stands for nil, which a table cannot hold.
local NONE = table.freeze({})
local UNKNOWN = table.freeze({})

return function(world: Roblox.World): Roblox.Properties
	local tree = world.tree
	local classes = world.classes
	local values = world.values
	local properties = {}

	local function settersOf(member: Member): Roblox.Setters
		return world.instances.membersOf(member.owner).setters or {}
	end

	function properties.of(node: Node): { [string]: any }
		if node.properties then
			return node.properties
		end
		local held, attributes = {}, {}
		node.properties, node.attributes, node.tags = held, attributes, {}
		if not node.detailed then
			return held
		end
		local given, givenAttributes = world.session.backend.ask("details", node.id)
		for name, raw in givenAttributes do
			attributes[name] = values.decode(nil, raw)
		end
		node.tags = given.Tags and (given.Tags.Tags or given.Tags) or {}
		for name, raw in given do
			local member = classes.member(node.className, name)
			if member and member.kind == "property" and member.type ~= "Ref" then
				local ok, value = pcall(values.decode, member, raw)
				if not ok then
					node.properties = nil
					error(`the Rojo project gives {tree.fullName(node)} a {name} that is no {member.type}: {value}`, 0)
				end
				local set = if member.name == "Name" then nil else settersOf(member)[member.name]
				if set then
					set(node, value)
				else
					held[member.name] = if value == nil then NONE else value
				end
				local twin = TWINS[member.name]
				if twin and given[twin] == nil then
					held[twin] = UNKNOWN
				end
			end
		end
		return held
	end

	local function initialOf(node: Node, member: Member): any
		if member.type == "Ref" then
			return if member.isReadOnly and not VACANT[member.name] then UNKNOWN else NONE
		end
		local initial = if member.initial then member.initial else UNSAVED[`{member.owner}.{member.name}`]
		if initial == nil or (member.name == "Source" and node.module) then
			return UNKNOWN
		end
		return values.decode(member, initial)
	end

	local function peek(node: Node, member: Member): any
		local held = properties.of(node)
		if held[member.name] == nil then
			held[member.name] = initialOf(node, member)
		end
		return if held[member.name] == NONE then nil else held[member.name]
	end

	function properties.get(node: Node, member: Member): any
		local value = peek(node, member)
		return if value == UNKNOWN then world.refuse(`{node.className}.{member.name}`) else value
	end

	function properties.stored(node: Node, name: string): any
		return properties.get(node, classes.member(node.className, name) :: Member)
	end

	function properties.announce(node: Node, name: string)
		if node.signals == nil then
			return
		elseif not classes.isA(node.className, "ValueBase") then
			tree.fire(node, "Changed", name)
		elseif name == "Value" then
			tree.fire(node, "Changed", node.object.Value)
		end
		tree.fire(node, `.{name}`)
	end

	function properties.store(node: Node, name: string, value: any)
		local old = peek(node, classes.member(node.className, name) :: Member)
		local held = properties.of(node)
		held[name] = if value == nil then NONE else value
		if TWINS[name] then
			held[TWINS[name]] = UNKNOWN
		end
		if old ~= value then
			properties.announce(node, name)
		end
	end

	function properties.assign(node: Node, member: Member, given: any)
		if member.isReadOnly then
			error(`Unable to assign property {member.name}. Property is read only`, 0)
		end
		local value = values.coerce(member, given)
		local set = settersOf(member)[member.name]
		if set then
			set(node, value)
		else
			properties.store(node, member.name, value)
		end
	end

	function properties.assignCallback(node: Node, name: string, callback: any)
		if callback ~= nil and type(callback) ~= "function" then
			error(`Unable to assign callback {name}. function expected, got {world.typeof(callback)}`, 0)
		end
		local callbacks = node.callbacks or {}
		node.callbacks, callbacks[name] = callbacks, callback
		tree.fire(node, `={name}`)
	end

	function properties.signal(node: Node, name: string): any
		local member = classes.member(node.className, name)
		if member == nil or member.kind ~= "property" then
			error(`{name} is not a valid property name.`, 0)
		end
		return tree.signal(node, `.{member.name}`, `{member.name}Changed`).object
	end

	return properties
end
