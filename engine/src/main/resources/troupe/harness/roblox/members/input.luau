--!strict
-- The services through which scripts hear input, and the one through which they make it up.

local Events = require("@troupe/roblox/input/events")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local function constant(value: any): () -> any
	return function()
		return value
	end
end

local function none(): { any }
	return {}
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, stored, Enum = realm.tree, realm.properties.stored, realm.globals.Enum

	local function events(): Events.Events
		return realm.use("input/events")
	end

	local function itemOf(enum: string, given: any): any
		return realm.enums.itemOf(enum, given) or realm.datatypes.reject(given, `Enum.{enum}`)
	end

	local function heldOf(kind: string): () -> { Roblox.Object }
		return function()
			local found = {}
			for _, input in events().held do
				if string.find(stored(input, "UserInputType").Name, kind) then
					table.insert(found, tree.objectOf(input))
				end
			end
			return found
		end
	end

	-- A player sits at a computer with a keyboard and a mouse.
	local getters: Roblox.Getters = {
		KeyboardEnabled = constant(realm.isClient),
		MouseEnabled = constant(realm.isClient),
	}
	function getters.PreferredInput(): any
		return Enum.PreferredInput.KeyboardAndMouse
	end

	local methods: Roblox.Methods = {
		GetConnectedGamepads = none,
		GetGamepadConnected = constant(false),
		GetGamepadState = none,
		GetKeysPressed = heldOf("Keyboard"),
		GetMouseButtonsPressed = heldOf("MouseButton"),
		GetNavigationGamepads = none,
	}
	function methods.IsKeyDown(_: Node, key: any)
		return events().find("Keyboard", itemOf("KeyCode", key)) ~= nil
	end
	function methods.IsGamepadButtonDown(_: Node, gamepad: any, key: any)
		return events().find(itemOf("UserInputType", gamepad).Name, itemOf("KeyCode", key)) ~= nil
	end
	function methods.IsMouseButtonPressed(_: Node, button: any)
		return events().find(itemOf("UserInputType", button).Name) ~= nil
	end
	function methods.GetLastInputType()
		return events().lastType
	end
	function methods.GetFocusedTextBox()
		return tree.objectOf(realm.use("input/keyboard").focused())
	end
	function methods.GetMouseLocation()
		return realm.use("ui/screen").wrap(realm.use("input/pointer").position)
	end
	function methods.GetMouseDelta()
		return realm.globals.Vector2.zero
	end
	function methods.GetStringForKeyCode(_: Node, key: any)
		local code = itemOf("KeyCode", key).Value
		return if code >= 32 and code < 127 then string.upper(string.char(code)) else ""
	end

	local function isModifierKeyDown(_: Node, modifier: any): boolean
		local name = itemOf("ModifierKey", modifier).Name
		local key = if name == "Ctrl" then "Control" else name
		return methods.IsKeyDown(_, `Left{key}`) or methods.IsKeyDown(_, `Right{key}`)
	end

	local virtual: Roblox.Methods = {}
	local function send(part: string, name: string, ...: any)
		realm.use("upkeep").after(0, realm.use(`input/{part}`)[name], ...)
	end
	function virtual.SendMouseMoveEvent(_: Node, x: number, y: number)
		send("pointer", "move", vector.create(x, y, 0))
	end
	local function sendPress(kind: string, x: number, y: number, isDown: boolean)
		local pointer, point = realm.use("input/pointer"), vector.create(x, y, 0)
		realm.use("upkeep").after(0, function()
			if pointer.position ~= point then
				pointer.move(point)
			end
			pointer.button(kind, isDown)
		end)
	end
	function virtual.SendMouseButtonEvent(_: Node, x: number, y: number, button: number, isDown: boolean)
		sendPress(`MouseButton{button + 1}`, x, y, isDown)
	end
	-- The states are 0 to begin, 1 to move and 2 to end.
	function virtual.SendTouchEvent(node: Node, _: number, state: number, x: number, y: number)
		if state == 1 then
			virtual.SendMouseMoveEvent(node, x, y)
		else
			sendPress("Touch", x, y, state == 0)
		end
	end
	function virtual.SendMouseWheelEvent(node: Node, x: number, y: number, isForward: boolean)
		virtual.SendMouseMoveEvent(node, x, y)
		send("pointer", "wheel", isForward)
	end
	function virtual.SendKeyEvent(_: Node, isDown: boolean, key: any)
		send("keyboard", "key", itemOf("KeyCode", key), isDown)
	end
	function virtual.SendTextInputCharacterEvent(_: Node, text: string)
		send("keyboard", "write", text)
	end
	function virtual.WaitForInputEventsProcessed()
		realm.scheduler.nextFrame()
	end

	local function promptEvents(): Roblox.Getters
		local shown: Roblox.Getters = {}
		for _, name in { "PromptShown", "PromptHidden" } do
			shown[name] = function(node: Node): any
				if realm.isClient then
					realm.use("input/prompts").watch()
				end
				return tree.signal(node, name).object
			end
		end
		return shown
	end

	local prompt: Roblox.Methods = {}
	function prompt.InputHoldBegin(node: Node)
		realm.use("input/prompts").hold(node)
	end
	function prompt.InputHoldEnd(node: Node)
		realm.use("input/prompts").letGo(node)
	end

	return {
		InputObject = { methods = { IsModifierKeyDown = isModifierKeyDown } },
		ProximityPrompt = { methods = prompt, getters = promptEvents() },
		ProximityPromptService = { getters = promptEvents() },
		UserInputService = { methods = methods, getters = getters },
		VirtualInputManager = { methods = virtual },
	}
end
