--!strict
-- A realm's screen, and the camera that looks through it. Points count pixels from the screen's top left corner.

local Roblox = require("@troupe/roblox/types")
local Rotation = require("@troupe/roblox/datatypes/rotation")

type Node = Roblox.Node

export type Screen = {
	size: vector,
	-- The room that Roblox's top bar takes, which only a client has.
	inset: vector,
	-- How far the camera is behind the character that it follows, in studs.
	zoom: number,
	-- Between a Vector2 and a vector.
	wrap: (point: vector) -> any,
	unwrap: (point: any) -> vector,
	camera: () -> Node,
	-- The local player's character, and the place of its eyes.
	character: () -> Roblox.Object?,
	eyes: () -> vector?,
	-- The origin and the unit direction of what a camera shows at a point.
	rayAt: (camera: Node, point: vector) -> (vector, vector),
	-- Where a camera shows a position, with its depth as Z, and whether that is on the screen.
	project: (camera: Node, position: vector) -> (vector, boolean),
}

local SIZE = vector.create(1920, 1080, 0)
local TOP_BAR = vector.create(0, 58, 0)
local ZOOM = 12.5
local EYES_ABOVE_ROOT = vector.create(0, 1.5, 0)

return function(realm: Roblox.Realm): Screen
	local tree = realm.tree
	local screen = { size = SIZE, inset = if realm.isClient then TOP_BAR else vector.zero, zoom = ZOOM } :: Screen
	realm.use("datatypes/vectors")
	realm.use("datatypes/cframe")
	local Vector2, CFrame = realm.datatypes.all.Vector2, realm.datatypes.all.CFrame
	screen.unwrap = Vector2.check

	function screen.wrap(point)
		return realm.globals.Vector2.new(point.x + 0, point.y + 0)
	end

	function screen.camera()
		return tree.nodes[realm.workspace.CurrentCamera]
	end

	function screen.character()
		return realm.localPlayer and tree.objectOf(realm.localPlayer).Character
	end

	function screen.eyes()
		local character = screen.character()
		local root = character and character:FindFirstChild("HumanoidRootPart")
		return root and realm.vector3.type.check(root.Position) + EYES_ABOVE_ROOT
	end

	-- A camera's frame, the middle of its viewport, and the pixels to a stud at a depth of one.
	local function lensOf(camera: Node): (Rotation.Frame, vector, number)
		local object = tree.objectOf(camera)
		local middle = screen.unwrap(object.ViewportSize) / 2
		return CFrame.check(object.CFrame), middle, middle.y / math.tan(math.rad(object.FieldOfView) / 2)
	end

	function screen.rayAt(camera, point)
		local frame, middle, pixels = lensOf(camera)
		local ahead = vector.create(point.x - middle.x, middle.y - point.y, -pixels)
		return frame.p, vector.normalize(Rotation.turn(frame, ahead))
	end

	function screen.project(camera, position)
		local frame, middle, pixels = lensOf(camera)
		local seen = Rotation.turnBack(frame, position - frame.p)
		local x, y = middle.x - seen.x * pixels / seen.z, middle.y + seen.y * pixels / seen.z
		return vector.create(x, y, -seen.z),
			seen.z < 0 and x >= 0 and y >= 0 and x <= middle.x * 2 and y <= middle.y * 2
	end

	return screen
end
