--!strict
-- A part as a solid: its frame, its shape and its mass.

local Roblox = require("@troupe/roblox/types")
local Rotation = require("@troupe/roblox/datatypes/rotation")
local Shapes = require("@troupe/roblox/space/shapes")

type Node = Roblox.Node
type Frame = Rotation.Frame

export type Parts = {
	workspace: Node,
	-- Terrain is no solid here, and so not a part.
	isPart: (node: Node?) -> boolean,
	isInWorld: (node: Node) -> boolean,
	-- The parts among a node and its descendants.
	under: (node: Node) -> { Node },
	-- Between a CFrame and the numbers in it.
	unpack: (cframe: any) -> Frame,
	pack: (frame: Frame) -> any,
	-- A CFrame property, by default the one of that name.
	frameOf: (node: Node, property: string?) -> Frame,
	-- Sets the CFrame of a part or an attachment, and moves nothing with it.
	place: (node: Node, cframe: any) -> (),
	-- Moves parts as one rigid body, so that what was at the frame `from` is at `to`.
	carry: (parts: { Node }, from: Frame, to: Frame) -> (),
	-- The same, with whatever is welded to them.
	move: (parts: { Node }, from: Frame, to: Frame) -> (),
	shapeOf: (part: Node) -> Shapes.Shape,
	physicsOf: (part: Node) -> any,
	massOf: (part: Node) -> number,
}

local KINDS: { [string]: string } = { WedgePart = "Wedge", CornerWedgePart = "CornerWedge" }

local function isTurnedAlike(a: Frame, b: Frame): boolean
	return a.x == b.x and a.y == b.y and a.z == b.z
end

return function(realm: Roblox.Realm): Parts
	local tree, properties, classes = realm.tree, realm.properties, realm.classes
	local stored = properties.stored
	realm.use("datatypes/cframe")
	local CFrame = realm.datatypes.all.CFrame
	local parts = { workspace = tree.service("Workspace"), unpack = CFrame.check, pack = CFrame.make } :: Parts
	local solids: { [string]: boolean } = { Terrain = false }

	function parts.isPart(node)
		if node and solids[node.className] == nil then
			solids[node.className] = classes.isA(node.className, "BasePart")
		end
		return node ~= nil and solids[node.className]
	end

	function parts.isInWorld(node)
		return tree.isUnder(node, parts.workspace)
	end

	function parts.under(node)
		local found = {}
		for _, member in tree.descendants(node, { node }) do
			if parts.isPart(member) then
				table.insert(found, member)
			end
		end
		return found
	end

	function parts.frameOf(node, property)
		return CFrame.check(stored(node, property or "CFrame"))
	end

	function parts.place(node, cframe)
		local old, new = parts.frameOf(node), CFrame.check(cframe) :: Frame
		properties.store(node, "CFrame", cframe)
		if old.p ~= new.p then
			properties.announce(node, "Position")
		end
		if not isTurnedAlike(old, new) then
			properties.announce(node, "Orientation")
		end
	end

	function parts.carry(moved, from, to)
		local isTurned = not isTurnedAlike(from, to)
		local change = if isTurned then Rotation.compose(to, Rotation.inverse(from)) else to
		for _, part in moved do
			local old = parts.frameOf(part)
			-- Each way adds as little rounding as it can.
			local new = if not isTurned
				then Rotation.at(old, old.p - from.p + to.p)
				elseif old.p == from.p and isTurnedAlike(old, from) then to
				else Rotation.compose(change, old)
			parts.place(part, CFrame.make(new))
		end
	end

	function parts.move(moved, from, to)
		local isWeldable = moved[1] and parts.isInWorld(moved[1])
		parts.carry(if isWeldable then realm.use("space/joints").assemblyOf(moved) else moved, from, to)
	end

	function parts.shapeOf(part)
		local kind = if classes.isA(part.className, "Part") then stored(part, "Shape").Name else KINDS[part.className]
		return Shapes.new(kind or "Block", parts.frameOf(part), realm.vector3.type.check(stored(part, "Size")))
	end

	function parts.physicsOf(part)
		return stored(part, "CustomPhysicalProperties")
			or realm.globals.PhysicalProperties.new(stored(part, "Material"))
	end

	function parts.massOf(part)
		return realm.datatypes.float(Shapes.volume(parts.shapeOf(part)) * parts.physicsOf(part).Density)
	end

	return parts
end
