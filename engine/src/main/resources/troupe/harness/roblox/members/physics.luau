--!strict
-- What parts and joints know of assemblies, mass, touching and network ownership.

local Joints = require("@troupe/roblox/space/joints")
local Parts = require("@troupe/roblox/space/parts")
local Roblox = require("@troupe/roblox/types")
local Shapes = require("@troupe/roblox/space/shapes")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties = realm.tree, realm.properties
	local stored, store = properties.stored, properties.store
	local wrap, vectorOf = realm.vector3.wrap, realm.vector3.type.check
	local parts: Parts.Parts = realm.use("space/parts")
	local methods: Roblox.Methods, getters: Roblox.Getters = {}, {}
	-- By root part. False is the server, and an assembly that is absent is left to the engine.
	local owners: { [Node]: Roblox.Object } = setmetatable({}, { __mode = "k" }) :: any

	local function joints(): Joints.Joints
		return realm.use("space/joints")
	end

	local function rootOf(part: Node): Node
		return joints().rootOf(joints().assemblyOf({ part }))
	end

	local function touchEvent(name: string): (Node) -> any
		return function(node)
			if not (node.signals and node.signals[name]) then
				realm.use("space/touches").listen(node)
			end
			return tree.signal(node, name).object
		end
	end
	getters.Touched, getters.TouchEnded = touchEvent("Touched"), touchEvent("TouchEnded")

	function methods.GetTouchingParts(part: Node)
		local isListening = part.signals ~= nil and part.signals.Touched ~= nil
		if not (parts.isInWorld(part) and (isListening or stored(part, "CanCollide"))) then
			return {}
		end
		local filter = { RespectCanCollide = not isListening, CollisionGroup = stored(part, "CollisionGroup") }
		return tree.objectsOf(realm.use("space/queries").overlap(parts.shapeOf(part), filter, false, part))
	end

	function methods.CanCollideWith(part: Node, other: any)
		local groups = realm.server.use("space/collision_groups")
		return stored(part, "CanCollide")
			and other.CanCollide
			and groups.areCollidable(stored(part, "CollisionGroup"), other.CollisionGroup)
	end

	function methods.GetClosestPointOnSurface(part: Node, point: any)
		return wrap(Shapes.closest(parts.shapeOf(part), vectorOf(point)))
	end

	methods.GetMass, getters.Mass, getters.CurrentPhysicalProperties = parts.massOf, parts.massOf, parts.physicsOf

	-- The mass of a part's assembly and its centre.
	local function weigh(part: Node): (number, vector)
		local assembly, mass, moment = joints().assemblyOf({ part }), 0, vector.zero
		local root = joints().rootOf(assembly)
		if stored(root, "Anchored") then
			return math.huge, parts.frameOf(root).p
		end
		for _, member in assembly do
			local own = if member == root or not stored(member, "Massless") then parts.massOf(member) else 0
			mass, moment = mass + own, moment + parts.frameOf(member).p * own
		end
		return mass, moment / mass
	end

	function getters.AssemblyMass(part: Node): any
		return realm.datatypes.float((weigh(part)))
	end
	function getters.AssemblyCenterOfMass(part: Node): any
		return wrap(select(2, weigh(part)))
	end
	function getters.AssemblyRootPart(part: Node): any
		return if parts.isInWorld(part) then tree.objectOf(rootOf(part)) else nil
	end
	function getters.ExtentsSize(part: Node): any
		return stored(part, "Size")
	end
	function getters.ExtentsCFrame(part: Node): any
		return stored(part, "CFrame")
	end

	function methods.GetRootPart(part: Node)
		return tree.objectOf(rootOf(part))
	end
	function methods.IsGrounded(part: Node)
		return joints().isGrounded(part)
	end
	function methods.GetJoints(part: Node)
		local found = {}
		for index, bond in joints().bondsOf(part) do
			found[index] = tree.objectOf(bond.joint)
		end
		return found
	end
	function methods.GetConnectedParts(part: Node, isRecursive: boolean?)
		if isRecursive then
			return tree.objectsOf(joints().assemblyOf({ part }))
		end
		local found = {}
		for index, bond in joints().bondsOf(part) do
			found[index] = tree.objectOf(if bond.first == part then bond.second else bond.first)
		end
		return found
	end
	function methods.BreakJoints(node: Node)
		for _, part in parts.under(node) do
			joints().breakAt(part)
		end
	end

	function methods.ApplyImpulse(part: Node, impulse: any)
		local velocity = vectorOf(stored(part, "AssemblyLinearVelocity"))
		store(part, "AssemblyLinearVelocity", wrap(velocity + vectorOf(impulse) / weigh(part)))
	end

	function methods.GetVelocityAtPosition(part: Node, position: any)
		local arm = vectorOf(position) - select(2, weigh(part))
		local spin = vector.cross(vectorOf(stored(part, "AssemblyAngularVelocity")), arm)
		return wrap(vectorOf(stored(part, "AssemblyLinearVelocity")) + spin)
	end

	methods.ApplyImpulseAtPosition = methods.ApplyImpulse

	function methods.CanSetNetworkOwnership(part: Node): (boolean, string?)
		if realm.isClient then
			return false, "Network Ownership API can only be called from the Server."
		elseif not parts.isInWorld(part) then
			return false, "Can only call Network Ownership API on a part that is descendent of Workspace"
		elseif joints().isGrounded(part) then
			return false, "Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts."
		end
		return true, nil
	end

	local function ownable(part: Node): Node
		local isOwnable, reason = methods.CanSetNetworkOwnership(part)
		return if isOwnable then rootOf(part) else error(reason, 0)
	end

	function methods.SetNetworkOwner(part: Node, player: any)
		owners[ownable(part)] = player or false
	end
	function methods.SetNetworkOwnershipAuto(part: Node)
		owners[ownable(part)] = nil
	end
	function methods.GetNetworkOwnershipAuto(part: Node)
		return owners[ownable(part)] == nil
	end
	function methods.GetNetworkOwner(part: Node)
		local root = ownable(part)
		if owners[root] == nil then
			return tree.objectOf(tree.service("Players")):GetPlayerFromCharacter(tree.objectOf(root.parent))
		end
		return owners[root] or nil
	end

	local function jointMembers(...: string): Roblox.Members
		local setters: Roblox.Setters = {}
		for _, name in { ... } do
			setters[name] = function(joint: Node, value: any)
				-- It has to be listening before the change.
				local all = joints()
				store(joint, name, value)
				all.align(joint)
			end
		end
		local function isActive(joint: Node): any
			local bond = joints().bondOf(joint)
			return bond ~= nil and not (stored(bond.first, "Anchored") and stored(bond.second, "Anchored"))
		end
		return { setters = setters, getters = { Active = isActive } }
	end

	return {
		BasePart = { methods = methods, getters = getters },
		Humanoid = { getters = { Touched = getters.Touched } },
		JointInstance = jointMembers("Part0", "Part1", "C0", "C1"),
		Model = { methods = { BreakJoints = methods.BreakJoints } },
		RigidConstraint = jointMembers("Attachment0", "Attachment1"),
		WeldConstraint = jointMembers(),
	}
end
