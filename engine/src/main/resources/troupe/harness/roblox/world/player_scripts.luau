--!strict
-- What the engine puts in PlayerScripts unless the place has its own: the PlayerModule, and the character's sounds.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

export type PlayerScripts = {
	addDefaults: (folder: Node, starter: Node) -> (),
	-- Whether the player's keys move the character, and where they point relative to the camera.
	areControlsEnabled: boolean,
	heading: vector,
}

local SOUNDS = { "Climbing", "Died", "FreeFalling", "GettingUp", "Jumping", "Landing", "Running", "Splash", "Swimming" }

local function idle() end

local function addSounds(script: Node)
	local client = script.realm
	local player = client.tree.objectOf(client.localPlayer)
	local function equip(character: any)
		local root = character:FindFirstChild("HumanoidRootPart")
		if root == nil or root:FindFirstChild("Running") then
			return
		end
		for _, name in SOUNDS do
			local sound = client.globals.Instance.new("Sound")
			sound.Name, sound.Parent = name, root
		end
	end
	player.CharacterAdded:Connect(equip)
	if player.Character then
		equip(player.Character)
	end
end

return function(client: Roblox.Realm): PlayerScripts
	local tree = client.tree
	local scripts = { areControlsEnabled = true, heading = vector.zero } :: PlayerScripts

	-- The real modules have much more, and using that must not look like the game's mistake.
	local function partial(name: string, members: Roblox.Fields): any
		return setmetatable(members, {
			__index = function(_, key)
				return client.refuse(`The default {name}'s {key}`)
			end,
		})
	end

	local controls: Roblox.Fields = { controlsEnabled = true }
	function controls.Enable(_: any, isEnabled: boolean?)
		scripts.areControlsEnabled, controls.controlsEnabled = isEnabled ~= false, isEnabled ~= false
		local character = tree.objectOf(client.localPlayer).Character
		local humanoid = character and character:FindFirstChildOfClass("Humanoid")
		if humanoid and isEnabled == false then
			humanoid:Move(vector.zero)
		end
	end
	function controls.Disable()
		controls:Enable(false)
	end
	function controls.GetMoveVector(): vector
		return if scripts.areControlsEnabled then scripts.heading else vector.zero
	end

	local cameras, module = partial("CameraModule", {}), {}
	module.controls, module.cameras = partial("ControlModule", controls), cameras
	function module.GetControls(): any
		return controls
	end
	function module.GetCameras(): any
		return cameras
	end

	function scripts.addDefaults(folder, starter)
		if tree.child(starter, "PlayerModule") == nil then
			local node = tree.new("ModuleScript", "PlayerModule", folder)
			node.exports = { partial("PlayerModule", module) }
			tree.new("ModuleScript", "ControlModule", node).exports = { controls }
			tree.new("ModuleScript", "CameraModule", node).exports = { cameras }
		end
		if tree.child(starter, "PlayerScriptsLoader") == nil then
			tree.new("LocalScript", "PlayerScriptsLoader", folder).behaviour = idle
		end
		if tree.child(starter, "RbxCharacterSounds") == nil then
			tree.new("LocalScript", "RbxCharacterSounds", folder).behaviour = addSounds
		end
	end

	return scripts
end
