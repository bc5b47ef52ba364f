--!strict
-- The properties of parts, models and attachments that are views of a CFrame or a colour.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local ANGLE_ORDERS: { [string]: string } = { Orientation = "YXZ", Rotation = "XYZ" }

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local properties, classes = realm.properties, realm.classes
	local globals = realm.globals
	local stored, store = properties.stored, properties.store

	local function inDegrees(x: number, y: number, z: number): any
		-- The engine shows thousandths of a degree.
		local function shown(angle: number): number
			return math.round(math.deg(angle) * 1000) / 1000 + 0
		end
		return globals.Vector3.new(shown(x), shown(y), shown(z))
	end

	local function place(node: Node, frame: any)
		local old = stored(node, "CFrame")
		store(node, "CFrame", frame)
		if old.Position ~= frame.Position then
			properties.announce(node, "Position")
		end
		if old.Rotation ~= frame.Rotation then
			properties.announce(node, "Orientation")
		end
	end

	local function placed(): (Roblox.Getters, Roblox.Setters)
		local getters: Roblox.Getters, setters: Roblox.Setters = {}, { CFrame = place }
		function getters.Position(node: Node): any
			return stored(node, "CFrame").Position
		end
		function setters.Position(node: Node, position: any)
			place(node, stored(node, "CFrame").Rotation + position)
		end
		for name, order in ANGLE_ORDERS do
			getters[name] = function(node: Node): any
				return inDegrees(stored(node, "CFrame"):ToEulerAngles(globals.Enum.RotationOrder[order]))
			end
			setters[name] = function(node: Node, angles: any)
				local x, y, z = math.rad(angles.X), math.rad(angles.Y), math.rad(angles.Z)
				local rotation = globals.CFrame.fromEulerAngles(x, y, z, globals.Enum.RotationOrder[order])
				place(node, rotation + stored(node, "CFrame").Position)
			end
		end
		return getters, setters
	end

	local partGetters, partSetters = placed()
	local attachmentGetters, attachmentSetters = placed()
	function partGetters.BrickColor(node: Node): any
		return globals.BrickColor.new(stored(node, "Color"))
	end
	function partSetters.BrickColor(node: Node, colour: any)
		store(node, "Color", colour.Color)
		properties.announce(node, "BrickColor")
	end

	local function isPart(node: Node?): boolean
		return node ~= nil and classes.isA(node.className, "BasePart")
	end

	function attachmentGetters.WorldCFrame(node: Node): any
		local frame = stored(node, "CFrame")
		return if isPart(node.parent) then stored(node.parent :: Node, "CFrame") * frame else frame
	end
	function attachmentGetters.WorldPosition(node: Node): any
		return attachmentGetters.WorldCFrame(node).Position
	end

	local function partsUnder(node: Node): { Node }
		local parts = {}
		for _, member in tree.descendants(node, { node }) do
			if isPart(member) then
				table.insert(parts, member)
			end
		end
		return parts
	end

	local function pivotOf(node: Node): any
		if isPart(node) then
			return stored(node, "CFrame") * stored(node, "PivotOffset")
		elseif not classes.isA(node.className, "Model") then
			return stored(node, "CFrame")
		end
		local primary, pivot = tree.nodes[stored(node, "PrimaryPart")], properties.of(node).WorldPivot
		if primary == nil and pivot == nil and #partsUnder(node) > 0 then
			realm.refuse("The pivot of a Model that has neither a PrimaryPart nor a WorldPivot")
		end
		return if primary then pivotOf(primary) else pivot or globals.CFrame.identity
	end

	local function pivotTo(node: Node, target: any)
		local change = target * pivotOf(node):Inverse()
		for _, moved in partsUnder(node) do
			place(moved, change * stored(moved, "CFrame"))
		end
		if not isPart(node) then
			store(node, if classes.isA(node.className, "Model") then "WorldPivot" else "CFrame", target)
		end
	end

	local function primaryFrame(node: Node): any
		local primary = tree.nodes[stored(node, "PrimaryPart")]
		return stored(primary or error(`{tree.fullName(node)} has no PrimaryPart`, 0), "CFrame")
	end

	local model: Roblox.Methods = { GetPrimaryPartCFrame = primaryFrame }
	function model.SetPrimaryPartCFrame(node: Node, target: any)
		pivotTo(node, target * primaryFrame(node):Inverse() * pivotOf(node))
	end

	return {
		Attachment = { getters = attachmentGetters, setters = attachmentSetters },
		BasePart = { getters = partGetters, setters = partSetters },
		Model = { methods = model, getters = { WorldPivot = pivotOf } },
		PVInstance = { methods = { GetPivot = pivotOf, PivotTo = pivotTo } },
	}
end
