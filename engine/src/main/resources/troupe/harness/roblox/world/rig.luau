--!strict
-- The R15 character that a player has unless the place gives a StarterCharacter. Its limbs are boxes.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
-- A limb's centre is measured from the root part's, and its joint joins it to the limb `on`.
type Limb = { name: string, size: vector, centre: vector, joint: string, on: string }

local HIP_HEIGHT = 2
local SCALES: { [string]: number } = {
	BodyDepthScale = 1,
	BodyHeightScale = 1,
	BodyProportionScale = 0,
	BodyTypeScale = 0,
	BodyWidthScale = 1,
	HeadScale = 1,
}
local ANIMATIONS = {
	climb = "ClimbAnim",
	fall = "FallAnim",
	jump = "JumpAnim",
	run = "RunAnim",
	sit = "SitAnim",
	swim = "Swim",
	swimidle = "SwimIdle",
	toolnone = "ToolNoneAnim",
	walk = "WalkAnim",
}
local ATTACHMENTS: { [string]: { string } } = {
	Head = { "FaceCenter", "FaceFront", "Hair", "Hat" },
	HumanoidRootPart = { "Root" },
	LeftFoot = { "LeftFoot" },
	LeftHand = { "LeftGrip" },
	LeftUpperArm = { "LeftShoulder" },
	LowerTorso = { "WaistBack", "WaistCenter", "WaistFront" },
	RightFoot = { "RightFoot" },
	RightHand = { "RightGrip" },
	RightUpperArm = { "RightShoulder" },
	UpperTorso = { "BodyBack", "BodyFront", "LeftCollar", "Neck", "RightCollar" },
}

local LIMBS: { Limb } = {}
local function limb(name: string, joint: string, on: string, size: vector, x: number, y: number)
	table.insert(LIMBS, { name = name, joint = joint, on = on, size = size, centre = vector.create(x, y, 0) })
end
limb("LowerTorso", "Root", "HumanoidRootPart", vector.create(2, 0.4, 1), 0, -0.8)
limb("UpperTorso", "Waist", "LowerTorso", vector.create(2, 1.6, 1), 0, 0.2)
limb("Head", "Neck", "UpperTorso", vector.create(1.2, 1.2, 1.2), 0, 1.6)
for index, side in { "Left", "Right" } do
	local x = index * 2 - 3
	limb(`{side}UpperArm`, `{side}Shoulder`, "UpperTorso", vector.create(1, 0.9, 1), 1.5 * x, 0.55)
	limb(`{side}LowerArm`, `{side}Elbow`, `{side}UpperArm`, vector.create(1, 0.8, 1), 1.5 * x, -0.3)
	limb(`{side}Hand`, `{side}Wrist`, `{side}LowerArm`, vector.create(1, 0.3, 1), 1.5 * x, -0.85)
	limb(`{side}UpperLeg`, `{side}Hip`, "LowerTorso", vector.create(1, 0.9, 1), 0.5 * x, -1.45)
	limb(`{side}LowerLeg`, `{side}Knee`, `{side}UpperLeg`, vector.create(1, 0.8, 1), 0.5 * x, -2.3)
	limb(`{side}Foot`, `{side}Ankle`, `{side}LowerLeg`, vector.create(1, 0.3, 1), 0.5 * x, -2.85)
end

return function(realm: Roblox.Realm): Node
	local tree, globals = realm.tree, realm.globals

	local function add(className: string, name: string, parent: Node?, given: Roblox.Fields?): Node
		local node = tree.new(className, name, parent)
		local held = realm.properties.of(node)
		for key, value in given or {} :: Roblox.Fields do
			held[key] = value
		end
		return node
	end

	local model = add("Model", "Character")
	local root = add("Part", "HumanoidRootPart", model, {
		Size = vector.create(2, 2, 1),
		CFrame = globals.CFrame.identity,
		Transparency = 1,
	})
	realm.properties.of(model).PrimaryPart = tree.objectOf(root)
	local centres: { [string]: vector } = { HumanoidRootPart = vector.zero }
	for _, each in LIMBS do
		centres[each.name] = each.centre
		local part = add("MeshPart", each.name, model, {
			Size = each.size,
			CFrame = globals.CFrame.new(each.centre),
			CanCollide = each.centre.x == 0,
		})
		local offset = globals.CFrame.new(each.centre - centres[each.on])
		add("Motor6D", each.joint, part, {
			Part0 = tree.objectOf(tree.child(model, each.on)),
			Part1 = tree.objectOf(part),
			C0 = offset,
		})
		add("Attachment", `{each.joint}RigAttachment`, tree.child(model, each.on), { CFrame = offset })
		add("Attachment", `{each.joint}RigAttachment`, part)
	end
	for part, names in ATTACHMENTS do
		for _, name in names do
			add("Attachment", `{name}Attachment`, tree.child(model, part))
		end
	end
	add("Decal", "face", tree.child(model, "Head"))
	add("BodyColors", "Body Colors", model)

	local rigType = globals.Enum.HumanoidRigType.R15
	local humanoid = add(
		"Humanoid",
		"Humanoid",
		model,
		{ RigType = rigType, HipHeight = HIP_HEIGHT, CameraOffset = vector.zero, TargetPoint = vector.zero }
	)
	add("HumanoidDescription", "HumanoidDescription", humanoid)
	for name, scale in SCALES do
		add("NumberValue", name, humanoid, { Value = scale })
	end

	local animate = add("LocalScript", "Animate", model)
	animate.behaviour = function() end
	local idle = add("StringValue", "idle", animate)
	add("Animation", "Animation1", idle)
	add("Animation", "Animation2", idle)
	for name, animation in ANIMATIONS :: { [string]: string } do
		add("Animation", animation, add("StringValue", name, animate))
	end
	return model
end
