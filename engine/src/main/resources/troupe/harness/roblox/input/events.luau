--!strict
-- InputObjects, and their way past bound actions to UserInputService.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

export type Binding = {
	name: string,
	handler: Roblox.Fn,
	owner: number?,
	-- What GetBoundActionInfo gives.
	info: { inputTypes: { any }, priorityLevel: number, stackOrder: number, [string]: any },
}

export type Events = {
	-- In the order in which they hear input.
	bindings: { Binding },
	-- The inputs that have begun and not ended, oldest first.
	held: { Node },
	lastType: any,
	-- `kind` and `state` are the names of an Enum.UserInputType and an Enum.UserInputState.
	new: (kind: string, state: string, key: any?, position: vector?, delta: vector?) -> Node,
	-- An input ends as the same object that began.
	press: (kind: string, isDown: boolean, key: any?, position: vector?) -> Node,
	find: (kind: string, key: any?) -> Node?,
	-- The name of the event for an input's state, such as InputBegan.
	eventOf: (input: Node) -> string,
	-- `isProcessed` says that the GUI has taken it. It gives whether the GUI or an action has.
	deliver: (input: Node, isProcessed: boolean) -> boolean,
	-- Fires an event of the player's on an Instance, here and then on the server. It is given each realm's own Player.
	share: (node: Node, tell: (node: Node, player: Roblox.Object) -> ()) -> (),
}

local EVENTS: { [string]: string } = { Begin = "InputBegan", Change = "InputChanged", End = "InputEnded" }
local TOUCH_EVENTS: { [string]: string } = { Begin = "TouchStarted", Change = "TouchMoved", End = "TouchEnded" }
-- The Enum.PlayerActions of each key.
local PLAYER_ACTIONS: { [string]: string } = {
	W = "CharacterForward",
	S = "CharacterBackward",
	A = "CharacterLeft",
	D = "CharacterRight",
	Space = "CharacterJump",
}

return function(realm: Roblox.Realm): Events
	local tree, properties, Enum = realm.tree, realm.properties, realm.globals.Enum
	local stored, wrap = properties.stored, realm.vector3.wrap
	local service = tree.service("UserInputService")
	local events = { bindings = {}, held = {} } :: any
	events.lastType = Enum.UserInputType[if realm.isClient then "MouseMovement" else "None"]

	function events.new(kind: string, state: string, key: any?, position: vector?, delta: vector?): Node
		local input = tree.new("InputObject", "InputObject")
		local held = properties.of(input)
		held.UserInputType, held.UserInputState = Enum.UserInputType[kind], Enum.UserInputState[state]
		held.KeyCode = key or Enum.KeyCode.Unknown
		held.Position, held.Delta = wrap(position or vector.zero), wrap(delta or vector.zero)
		return input
	end

	function events.find(kind: string, key: any?): Node?
		for _, input in events.held :: { Node } do
			if stored(input, "UserInputType").Name == kind and (key == nil or stored(input, "KeyCode") == key) then
				return input
			end
		end
		return nil
	end

	function events.press(kind: string, isDown: boolean, key: any?, position: vector?): Node
		local old = events.find(kind, key)
		local input = old or events.new(kind, "Begin", key, position)
		if old then
			table.remove(events.held, table.find(events.held, old))
		end
		if isDown then
			table.insert(events.held, input)
		else
			properties.store(input, "Position", wrap(position or vector.zero))
			properties.store(input, "UserInputState", Enum.UserInputState.End)
		end
		return input
	end

	function events.eventOf(input: Node): string
		return EVENTS[stored(input, "UserInputState").Name]
	end

	local function isBoundTo(binding: Binding, input: Node): boolean
		local types, key = binding.info.inputTypes, stored(input, "KeyCode")
		local action = PLAYER_ACTIONS[key.Name]
		return table.find(types, key) ~= nil
			or table.find(types, stored(input, "UserInputType")) ~= nil
			or (action ~= nil and table.find(types, Enum.PlayerActions[action]) ~= nil)
	end

	local function offerToActions(input: Node): boolean
		for _, binding in table.clone(events.bindings :: { Binding }) do
			if isBoundTo(binding, input) then
				-- A handler that yields has not passed the input on.
				local result = nil
				realm.scheduler.startIn(realm.context, function()
					result = binding.handler(binding.name, stored(input, "UserInputState"), tree.objectOf(input))
				end, binding.owner)
				if result ~= Enum.ContextActionResult.Pass then
					return true
				end
			end
		end
		return false
	end

	function events.deliver(input: Node, isProcessed: boolean): boolean
		local kind, object = stored(input, "UserInputType"), tree.objectOf(input)
		if kind ~= events.lastType then
			events.lastType = kind
			tree.fire(service, "LastInputTypeChanged", kind)
		end
		local isTaken = isProcessed or offerToActions(input)
		tree.fire(service, events.eventOf(input), object, isTaken)
		if kind.Name == "Touch" then
			tree.fire(service, TOUCH_EVENTS[stored(input, "UserInputState").Name], object, isTaken)
		end
		return isTaken
	end

	function events.share(node: Node, tell: (Node, Roblox.Object) -> ())
		local server, link = realm.server, realm.link
		local original = server.counterpart(node)
		tell(node, tree.objectOf(realm.localPlayer))
		if link and original then
			link.toServer(function()
				if server.tree.isUnder(original, server.tree.root) then
					tell(original, server.tree.objectOf(realm.player))
				end
			end)
		end
	end

	return events
end
