--!strict
-- How a Humanoid gets about: walking, its states, and paths, which are straight.

local Roblox = require("@troupe/roblox/types")
local Walks = require("@troupe/roblox/space/walks")

type Node = Roblox.Node

local MOVE_TO_SECONDS = 8
local LEVEL = vector.create(1, 0, 1)
-- Nearer than this, rounding could keep a walk from ever ending.
local ARRIVED = 1e-3
local FAR = 1e4
local WAYPOINT_SPACING = 4
local MAX_PATH_LENGTH = 3000
-- How far below its feet a Humanoid still finds a floor.
local FOOTING = 1

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties, globals = realm.tree, realm.properties, realm.globals
	local stored, store = properties.stored, properties.store
	local wrap, vectorOf = realm.vector3.wrap, realm.vector3.type.check
	local methods: Roblox.Methods, getters: Roblox.Getters = {}, {}

	local function walks(): Walks.Walks
		return realm.use("space/walks")
	end

	function methods.MoveTo(humanoid: Node, location: any, part: any)
		local goal = vectorOf(location)
		local offset = part and part.CFrame:PointToObjectSpace(location)
		store(humanoid, "WalkToPoint", offset or location)
		store(humanoid, "WalkToPart", part)
		walks().start(humanoid, {
			remaining = function(position, seconds)
				local rest = ((if part then vectorOf(part.CFrame * offset) else goal) - position) * LEVEL
				return if vector.magnitude(rest) < ARRIVED
					then vector.zero
					elseif seconds < MOVE_TO_SECONDS then rest
					else nil
			end,
			ended = function(hasArrived)
				tree.fire(humanoid, "MoveToFinished", hasArrived)
			end,
		})
	end

	function methods.Move(humanoid: Node, direction: any, isRelativeToCamera: boolean?)
		local camera = isRelativeToCamera and realm.workspace.CurrentCamera
		local heading = vectorOf(if camera then camera.CFrame:VectorToWorldSpace(direction) else direction) * LEVEL
		local walk = {
			remaining = function(): vector?
				return vector.normalize(heading) * FAR
			end,
			ended = function() end,
		}
		walks().start(humanoid, if vector.magnitude(heading) > 0 then walk else nil)
	end

	function getters.MoveDirection(humanoid: Node): any
		return wrap(walks().directionOf(humanoid))
	end

	function getters.FloorMaterial(humanoid: Node): any
		local root, floor = tree.objectOf(humanoid).RootPart, nil
		if root then
			local depth = root.Size.Y / 2 + math.max(stored(humanoid, "HipHeight"), 2) + FOOTING
			local filter = { ExcludeInstances = { root.Parent }, RespectCanCollide = true }
			floor =
				select(3, realm.use("space/queries").ray(vectorOf(root.Position), vector.create(0, -depth, 0), filter))
		end
		return floor or globals.Enum.Material.Air
	end

	local paths: { [Node]: { spacing: number, waypoints: { any } } } = setmetatable({}, { __mode = "k" }) :: any
	local service: Roblox.Methods, path: Roblox.Methods = {}, {}

	function service.CreatePath(_: Node, agent: Roblox.Fields?)
		local node = tree.new("Path", "Path")
		paths[node] = { spacing = agent and agent.WaypointSpacing or WAYPOINT_SPACING, waypoints = {} }
		properties.of(node).Status = globals.Enum.PathStatus.NoPath
		return tree.objectOf(node)
	end

	function path.ComputeAsync(node: Node, from: any, to: any)
		local start, line = vectorOf(from), vectorOf(to) - vectorOf(from)
		local length, spacing, waypoints = vector.magnitude(line), paths[node].spacing, {}
		realm.scheduler.nextFrame()
		if length <= MAX_PATH_LENGTH then
			local count = if spacing > 0 then math.clamp(math.ceil(length / spacing), 1, MAX_PATH_LENGTH) else 1
			for index = 0, count do
				table.insert(
					waypoints,
					globals.PathWaypoint.new(if index == count then to else wrap(start + line * index / count))
				)
			end
		end
		paths[node].waypoints = waypoints
		store(node, "Status", globals.Enum.PathStatus[if #waypoints > 0 then "Success" else "NoPath"])
	end

	function path.GetWaypoints(node: Node)
		return table.clone(paths[node].waypoints)
	end

	function path.CheckOcclusionAsync()
		realm.scheduler.nextFrame()
		return -1
	end

	function service.FindPathAsync(node: Node, from: any, to: any)
		local found = service.CreatePath(node)
		found:ComputeAsync(from, to)
		return found
	end

	return {
		Humanoid = { methods = methods, getters = getters },
		Path = { methods = path },
		PathfindingService = { methods = service },
	}
end
