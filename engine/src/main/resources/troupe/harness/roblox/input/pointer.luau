--!strict
-- The mouse, or a finger: what it is over, and what pressing it does to the GUI and to the world.

local Events = require("@troupe/roblox/input/events")
local Hits = require("@troupe/roblox/ui/hits")
local Roblox = require("@troupe/roblox/types")
local Screen = require("@troupe/roblox/ui/screen")

type Node = Roblox.Node

export type Pointer = {
	mouse: Node,
	-- On the screen.
	position: vector,
	-- With a SurfaceGui or a BillboardGui, the point is one of that GUI.
	move: (point: vector, surface: Node?) -> (),
	-- `kind` is MouseButton1, 2 or 3, or Touch.
	button: (kind: string, isDown: boolean) -> (),
	wheel: (isForward: boolean) -> (),
	-- The GUI objects that hear it, from front to back, and the last of them if that takes its input.
	over: () -> ({ Node }, Node?),
	-- The part that it points at, and where.
	target: () -> (Node?, vector),
	-- The ClickDetector that a click on a part goes to, and how many studs too far the character is for it.
	detectorOf: (part: Node) -> (Node?, number),
}

local REACH = 1000
local BUTTONS: { [string]: string } = { MouseButton1 = "Button1", Touch = "Button1", MouseButton2 = "Button2" }
local CLICKS: { [string]: string } = { Button1 = "MouseClick", Button2 = "RightMouseClick" }
local ACTIVATIONS: { [string]: string } = { Button1 = "Activated", Button2 = "SecondaryActivated" }

return function(realm: Roblox.Realm): Pointer
	local tree, stored, isA = realm.tree, realm.properties.stored, realm.classes.isA
	local events: Events.Events, screen: Screen.Screen = realm.use("input/events"), realm.use("ui/screen")
	local pointer = { mouse = tree.new("PlayerMouse", "Instance") } :: Pointer
	pointer.position = if realm.isClient then screen.size / 2 else vector.zero
	local surface: Node?, hovered: { Node }, hoveredDetector: Node? = nil, {}, nil
	local pressed: { [string]: Node? } = {}

	local function under(): { Node }
		local hits: Hits.Hits = realm.use("ui/hits")
		return hits.at(if surface then { surface } else hits.screens(), pointer.position - screen.inset)
	end

	function pointer.over()
		local heard = {}
		for index, object in under() do
			heard[index] = object
			if realm.use("ui/hits").sinks(object) then
				return heard, object
			end
		end
		return heard, nil
	end

	function pointer.target()
		local origin, direction = screen.rayAt(screen.camera(), pointer.position)
		local ignored = {}
		table.insert(ignored, screen.character())
		table.insert(ignored, stored(pointer.mouse, "TargetFilter"))
		local part, hit = realm.use("space/queries").ray(origin, direction * REACH, { ExcludeInstances = ignored })
		return part, hit.position
	end

	function pointer.detectorOf(part)
		local holder: Node? = part
		while holder and holder ~= tree.root do
			local detector = tree.nodes[tree.objectOf(holder):FindFirstChildWhichIsA("ClickDetector")]
			if detector then
				local character = screen.character()
				local root = character and character:FindFirstChild("HumanoidRootPart")
				local nearest = root and tree.objectOf(part):GetClosestPointOnSurface(root.Position)
				local distance = if root then (nearest - root.Position).Magnitude else math.huge
				return detector, distance - stored(detector, "MaxActivationDistance")
			end
			holder = holder.parent
		end
		return nil, 0
	end

	local function detectorInReach(): Node?
		local part = if realm.isClient then pointer.target() else nil
		if part == nil then
			return nil
		end
		local detector, excess = pointer.detectorOf(part)
		return if excess <= 0 then detector else nil
	end

	local function tellDetector(detector: Node?, event: string)
		if detector then
			events.share(detector, function(node, player)
				node.realm.tree.fire(node, event, player)
			end)
		end
	end

	local function pass(input: Node): (Node?, boolean)
		local heard, sink = pointer.over()
		for _, object in heard do
			tree.fire(object, events.eventOf(input), tree.objectOf(input))
		end
		return sink, events.deliver(input, sink ~= nil)
	end

	function pointer.move(point, onto)
		local delta, before = point - pointer.position, hovered
		pointer.position, surface = point, onto
		hovered = under()
		for _, object in before do
			if not table.find(hovered, object) then
				tree.fire(object, "MouseLeave", point.x, point.y)
			end
		end
		for _, object in hovered do
			if not table.find(before, object) then
				tree.fire(object, "MouseEnter", point.x, point.y)
			end
			tree.fire(object, "MouseMoved", point.x, point.y)
		end
		local sink = pass(events.new("MouseMovement", "Change", nil, point - screen.inset, delta))
		tree.fire(pointer.mouse, "Move")
		local detector = if sink then nil else detectorInReach()
		if detector ~= hoveredDetector then
			tellDetector(hoveredDetector, "MouseHoverLeave")
			hoveredDetector = detector
			tellDetector(detector, "MouseHoverEnter")
		end
	end

	local function pressButton(object: Node, button: string, isDown: boolean, input: Node)
		tree.fire(object, `Mouse{button}{if isDown then "Down" else "Up"}`, pointer.position.x, pointer.position.y)
		if not isDown and pressed[button] == object then
			tree.fire(object, `Mouse{button}Click`)
			if stored(object, "Active") then
				tree.fire(object, ACTIVATIONS[button], tree.objectOf(input), 0)
			end
		end
	end

	local function pressWorld(button: string, isDown: boolean)
		local character = screen.character()
		local tool = character and character:FindFirstChildWhichIsA("Tool")
		tree.fire(pointer.mouse, `{button}{if isDown then "Down" else "Up"}`)
		if tool == nil then
			tellDetector(if isDown then detectorInReach() else nil, CLICKS[button])
		elseif button == "Button1" and not tool.ManualActivationOnly then
			(if isDown then tool.Activate else tool.Deactivate)(tool)
		end
	end

	function pointer.button(kind, isDown)
		local input = events.press(kind, isDown, nil, pointer.position - screen.inset)
		local button, keyboard = BUTTONS[kind], realm.use("input/keyboard")
		local sink, isTaken = pass(input)
		if button == nil then
			return
		elseif isDown and sink and sink.className == "TextBox" and stored(sink, "Interactable") then
			keyboard.focus(sink)
		elseif isDown then
			keyboard.release(false, input)
		end
		if sink and isA(sink.className, "GuiButton") and stored(sink, "Interactable") then
			pressButton(sink, button, isDown, input)
		elseif not isTaken then
			pressWorld(button, isDown)
		end
		pressed[button] = if isDown then sink else nil
	end

	function pointer.wheel(isForward)
		local turn = if isForward then "WheelForward" else "WheelBackward"
		for _, object in (pointer.over()) do
			tree.fire(object, `Mouse{turn}`, pointer.position.x, pointer.position.y)
		end
		local position = pointer.position - screen.inset + vector.create(0, 0, if isForward then 1 else -1)
		if not select(2, pass(events.new("MouseWheel", "Change", nil, position))) then
			tree.fire(pointer.mouse, turn)
		end
	end

	return pointer
end
