--!strict
-- Accessories and descriptions on a character. Every user's avatar is the plain rig, and no asset is loaded.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local SCALES: { [string]: string } = {
	BodyDepthScale = "DepthScale",
	BodyHeightScale = "HeightScale",
	BodyProportionScale = "ProportionScale",
	BodyTypeScale = "BodyTypeScale",
	BodyWidthScale = "WidthScale",
	HeadScale = "HeadScale",
}
local COLOURED = { "Head", "LeftArm", "LeftLeg", "RightArm", "RightLeg", "Torso" }
local LIMBS: { [string]: string } =
	{ Head = "Head", Torso = "Torso", Arm = "Arm", Hand = "Arm", Leg = "Leg", Foot = "Leg" }

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, globals = realm.tree, realm.globals
	local humanoid: Roblox.Methods, players: Roblox.Methods, player: Roblox.Methods = {}, {}, {}

	local function checked(object: any, className: string): any
		return if tree.nodes[object] and object:IsA(className)
			then object
			else realm.datatypes.reject(object, className)
	end

	local function childrenOf(character: any, ...: string): { any }
		local found = {}
		for _, child in if character then character:GetChildren() else {} do
			for _, className in { ... } do
				found[#found + 1] = if child:IsA(className) then child else nil
			end
		end
		return found
	end

	local function attachmentOn(character: any, name: string): any
		for _, part in childrenOf(character, "BasePart") do
			local attachment = part:FindFirstChild(name)
			if attachment and attachment:IsA("Attachment") then
				return attachment
			end
		end
		return nil
	end

	function humanoid.AddAccessory(node: Node, accessory: any)
		local character, handle =
			tree.objectOf(node.parent), checked(accessory, "Accoutrement"):FindFirstChild("Handle")
		accessory.Parent = character
		local own = handle and handle:FindFirstChildOfClass("Attachment")
		local match = own and attachmentOn(character, own.Name)
		if match then
			local weld = handle:FindFirstChild("AccessoryWeld") or globals.Instance.new("Weld")
			weld.Name, weld.C0, weld.C1 = "AccessoryWeld", own.CFrame, match.CFrame
			weld.Part0, weld.Part1, weld.Parent = handle, match.Parent, handle
			handle.CanCollide = false
		end
	end
	function humanoid.GetAccessories(node: Node)
		return childrenOf(tree.objectOf(node.parent), "Accessory")
	end
	function humanoid.RemoveAccessories(node: Node)
		for _, accessory in humanoid.GetAccessories(node) do
			accessory:Destroy()
		end
	end

	-- Joins to `part` each of the `limbs` that is not yet joined and shares the name of a rig attachment with it, and so on.
	local function joinLimbs(part: any, limbs: { any }, isJoined: { [any]: boolean })
		isJoined[part] = true
		for _, own in childrenOf(part, "Attachment") do
			local name = string.match(own.Name, "^(.+)RigAttachment$")
			for _, limb in limbs do
				local match = name and not isJoined[limb] and limb:FindFirstChild(own.Name)
				if match then
					local old, joint = limb:FindFirstChild(name), globals.Instance.new("Motor6D")
					local _ = old and old:IsA("Motor6D") and old:Destroy()
					joint.Name, joint.C0, joint.C1 = name, own.CFrame, match.CFrame
					joint.Part0, joint.Part1, joint.Parent = part, limb, limb
					joinLimbs(limb, limbs, isJoined)
				end
			end
		end
	end

	function humanoid.BuildRigFromAttachments(node: Node)
		local root = node.object.RootPart
		if root then
			joinLimbs(root, childrenOf(tree.objectOf(node.parent), "BasePart"), {})
		end
	end

	function humanoid.GetAppliedDescription(node: Node)
		local applied = node.object:FindFirstChildOfClass("HumanoidDescription")
		return if applied then applied:Clone() else globals.Instance.new("HumanoidDescription")
	end

	local function dress(object: any, description: any)
		local old, copy = object:FindFirstChildOfClass("HumanoidDescription"), description:Clone()
		local _ = old and old:Destroy()
		copy.Name, copy.Parent = "HumanoidDescription", object
		for name, property in SCALES do
			local scale = object:FindFirstChild(name)
			if scale then
				scale.Value = description[property]
			end
		end
		for _, colours in childrenOf(object.Parent, "BodyColors") do
			for _, limb in COLOURED do
				colours[`{limb}Color3`] = description[`{limb}Color`]
			end
		end
	end

	function humanoid.ApplyDescriptionAsync(node: Node, description: any)
		checked(description, "HumanoidDescription")
		if node.source then
			error("Humanoid::ApplyDescription() can only be called by the backend server", 0)
		elseif not tree.isUnder(node, tree.root) then
			error("Humanoid::ApplyDescription() DataModel was not available", 0)
		end
		realm.experience.travel(0)
		if not node.isDestroyed then
			dress(node.object, description)
			tree.broadcast(node, "ApplyDescriptionFinished", description)
		end
	end
	humanoid.ApplyDescriptionResetAsync = humanoid.ApplyDescriptionAsync

	function humanoid.GetBodyPartR15(node: Node, part: any)
		local isOwn = checked(part, "BasePart").Parent == tree.objectOf(node.parent)
		return isOwn and realm.enums.itemOf("BodyPartR15", (string.gsub(part.Name, "^Humanoid", "")))
			or globals.Enum.BodyPartR15.Unknown
	end
	function humanoid.GetLimb(node: Node, part: any)
		local isOwn = checked(part, "BasePart").Parent == tree.objectOf(node.parent)
		local limb = if isOwn then LIMBS[string.match(part.Name, "%u%l+$") or ""] else nil
		local side = string.match(part.Name, "^Left") or string.match(part.Name, "^Right") or ""
		return limb and realm.enums.itemOf("Limb", side .. limb) or globals.Enum.Limb.Unknown
	end

	function players.GetHumanoidDescriptionFromUserIdAsync(_: Node, id: any)
		if Arguments.whole(id, 1) <= 0 then
			error("Players:GetHumanoidDescriptionFromUserId() got an invalid userId", 0)
		end
		return realm.experience.use("cloud/users").gateway.read(realm, `the avatar of user {id}`, function()
			return globals.Instance.new("HumanoidDescription")
		end)
	end
	function players.CreateHumanoidModelFromDescriptionAsync(_: Node, description: any, rigType: any)
		checked(description, "HumanoidDescription")
		if realm.enums.itemOf("HumanoidRigType", rigType or "R15") ~= globals.Enum.HumanoidRigType.R15 then
			realm.refuse("An R6 rig")
		end
		realm.experience.travel(0)
		local model = tree.objectOf(realm.use("world/rig")):Clone()
		globals.Instance.new("Animator", model.Humanoid)
		dress(model.Humanoid, description)
		return model
	end
	function players.CreateHumanoidModelFromUserIdAsync(node: Node, id: any)
		local description = players.GetHumanoidDescriptionFromUserIdAsync(node, id)
		return players.CreateHumanoidModelFromDescriptionAsync(node, description)
	end

	function player.LoadCharacterWithHumanoidDescriptionAsync(node: Node, description: any)
		checked(description, "HumanoidDescription")
		node.object:LoadCharacterAsync()
		for _, object in childrenOf(node.object.Character, "Humanoid") do
			dress(object, description)
		end
	end
	function player.ClearCharacterAppearance(node: Node)
		for _, worn in childrenOf(node.object.Character, "Accoutrement", "CharacterAppearance") do
			worn:Destroy()
		end
	end

	for _, methods in { humanoid, players, player } do
		for name, method in table.clone(methods) do
			methods[(string.gsub(name, "Async$", ""))] = method
		end
	end

	return { Humanoid = { methods = humanoid }, Player = { methods = player }, Players = { methods = players } }
end
