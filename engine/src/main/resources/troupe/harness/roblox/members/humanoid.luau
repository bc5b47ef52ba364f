--!strict
-- A Humanoid's health and root part.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree = realm.tree
	local properties = realm.properties
	local methods: Roblox.Methods = {}
	local setters: Roblox.Setters = {}

	local dead: { [Node]: boolean } = setmetatable({}, { __mode = "k" }) :: any

	local function dieIfStillEmpty(node: Node)
		if not dead[node] and properties.stored(node, "Health") == 0 then
			dead[node] = true
			tree.broadcast(node, "Died")
		end
	end

	function setters.Health(node: Node, wanted: any)
		local old, health =
			properties.stored(node, "Health"), math.clamp(wanted, 0, properties.stored(node, "MaxHealth"))
		if health == old or dead[node] then
			return
		end
		properties.store(node, "Health", health)
		tree.broadcast(node, "HealthChanged", health)
		-- The engine notices a death when it next simulates the workspace. A client hears of the server's.
		if health == 0 and not node.source and tree.isUnder(node, tree.service("Workspace")) then
			realm.use("upkeep").after(0, dieIfStillEmpty, node)
		end
	end

	function setters.MaxHealth(node: Node, most: any)
		properties.store(node, "MaxHealth", math.max(most, 0))
		setters.Health(node, properties.stored(node, "Health"))
	end

	function methods.TakeDamage(node: Node, amount: number)
		local character = tree.objectOf(node.parent)
		if amount < 0 or not (character and character:FindFirstChildOfClass("ForceField")) then
			node.object.Health -= amount
		end
	end

	local function rootPart(node: Node): any
		local part = node.parent and tree.objectOf(tree.child(node.parent, "HumanoidRootPart"))
		return if part and part:IsA("BasePart") then part else nil
	end

	return { Humanoid = { methods = methods, getters = { RootPart = rootPart }, setters = setters } }
end
