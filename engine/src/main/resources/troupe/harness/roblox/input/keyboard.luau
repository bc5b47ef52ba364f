--!strict
-- Keys and gamepad buttons, the focused TextBox, and Roblox's own controls for the character.

local Events = require("@troupe/roblox/input/events")
local Roblox = require("@troupe/roblox/types")
local Screen = require("@troupe/roblox/ui/screen")

type Node = Roblox.Node

export type Keyboard = {
	focused: () -> Node?,
	focus: (textBox: Node) -> (),
	release: (isSubmitted: boolean, cause: Node?) -> (),
	-- Adds to the focused TextBox, a letter at a time.
	write: (text: string) -> (),
	key: (key: any, isDown: boolean) -> (),
}

local STEERING: { [string]: vector } =
	{ W = vector.create(0, 0, -1), S = vector.create(0, 0, 1), A = vector.create(-1, 0, 0), D = vector.create(1, 0, 0) }

return function(realm: Roblox.Realm): Keyboard
	local tree, properties = realm.tree, realm.properties
	local stored, store = properties.stored, properties.store
	local events: Events.Events, screen: Screen.Screen = realm.use("input/events"), realm.use("ui/screen")
	local service = tree.service("UserInputService")
	local textBox: Node?, steering: { [string]: boolean } = nil, {}

	local function focused(): Node?
		return if textBox and not textBox.isDestroyed then textBox else nil
	end

	local function release(isSubmitted: boolean, cause: Node?)
		local old = focused()
		textBox = nil
		if old then
			tree.fire(old, "FocusLost", isSubmitted, tree.objectOf(cause))
			tree.fire(service, "TextBoxFocusReleased", tree.objectOf(old))
		end
	end

	local function focus(node: Node)
		if node ~= focused() then
			release(false)
			textBox = node
			if stored(node, "ClearTextOnFocus") and stored(node, "TextEditable") then
				store(node, "Text", "")
			end
			tree.fire(node, "Focused")
			tree.fire(service, "TextBoxFocused", tree.objectOf(node))
		end
	end

	local function write(text: string)
		for letter in string.gmatch(text, utf8.charpattern) do
			local node = focused()
			if node and stored(node, "TextEditable") then
				store(node, "Text", stored(node, "Text") .. letter)
			end
		end
	end

	local function edit(node: Node, name: string, input: Node)
		if name == "Return" and stored(node, "MultiLine") then
			write("\n")
		elseif name == "Return" or name == "KeypadEnter" or name == "Escape" then
			release(name ~= "Escape", input)
		elseif name == "Backspace" and stored(node, "TextEditable") then
			store(node, "Text", (string.gsub(stored(node, "Text"), `{utf8.charpattern}$`, "")))
		end
	end

	local function control(name: string, isDown: boolean)
		local character = screen.character()
		local humanoid = character and character:FindFirstChildOfClass("Humanoid")
		local controls = realm.use("world/player_scripts")
		humanoid = if controls.areControlsEnabled then humanoid else nil
		if STEERING[name] and (isDown or steering[name]) then
			steering[name] = isDown
			local heading = vector.zero
			for other, isHeld in steering do
				heading += if isHeld then STEERING[other] else vector.zero
			end
			controls.heading = heading
			if humanoid then
				humanoid:Move(realm.vector3.wrap(heading), true)
			end
		elseif isDown and (name == "Space" or name == "ButtonA") then
			tree.fire(service, "JumpRequest")
			if humanoid then
				humanoid.Jump = true
			end
		end
	end

	local function key(code: any, isDown: boolean)
		local name, node = code.Name, focused()
		local isGamepad = string.find(name, "^Button") or string.find(name, "^DPad") or string.find(name, "^Thumbstick")
		local input = events.press(if isGamepad then "Gamepad1" else "Keyboard", isDown, code)
		if node and isDown then
			edit(node, name, input)
		end
		for _, object in (realm.use("input/pointer").over()) do
			tree.fire(object, events.eventOf(input), tree.objectOf(input))
		end
		local isTaken = events.deliver(input, node ~= nil)
		if realm.isClient and not (isTaken and isDown) then
			realm.use("input/prompts").key(code, isDown)
		end
		control(name, isDown and not isTaken)
	end

	return { focused = focused, focus = focus, release = release, write = write, key = key }
end
