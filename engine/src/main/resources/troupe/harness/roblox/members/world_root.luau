--!strict
-- Workspace's raycasts, shape casts and overlaps.

local Contact = require("@troupe/roblox/space/contact")
local Parts = require("@troupe/roblox/space/parts")
local Queries = require("@troupe/roblox/space/queries")
local Roblox = require("@troupe/roblox/types")
local Rotation = require("@troupe/roblox/datatypes/rotation")
local Shapes = require("@troupe/roblox/space/shapes")

type Node = Roblox.Node
type Filter = Queries.Filter

-- In studs.
local MAX_RAY, MAX_SWEEP, MAX_BLOCK, MAX_RADIUS = 15_000, 1024, 512, 256
local LEGACY_MAX_PARTS = 20

local function checkAtMost(what: string, value: number, most: number)
	if not (value <= most) then
		error(`Attempt to shapecast with {what} {value}. The maximum {what} is {most}.`, 0)
	end
end

local function ball(centre: vector, radius: number): Shapes.Shape
	return Shapes.new("Ball", Rotation.at(Rotation.identity, centre), vector.one * radius * 2)
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, datatypes, globals = realm.tree, realm.datatypes, realm.globals
	local wrap, vectorOf = realm.vector3.wrap, realm.vector3.type.check
	local parts: Parts.Parts = realm.use("space/parts")
	local RaycastResult: Roblox.Datatype = realm.use("datatypes/raycast_result")
	local methods: Roblox.Methods = {}

	local function queriesOf(root: Node): Queries.Queries
		return if root == parts.workspace then realm.use("space/queries") else realm.refuse("A query in a WorldModel")
	end

	local function filterOf(params: any, kind: string): Filter
		if params ~= nil and realm.typeof(params) ~= kind then
			datatypes.reject(params, kind)
		end
		return if params then datatypes.all[kind].check(params) else {} :: any
	end

	local function partOf(object: any): Node
		local node = tree.nodes[object]
		return if parts.isPart(node) then node else datatypes.reject(object, "BasePart")
	end

	local function resultOf(part: Node?, hit: Contact.Hit, material: any): any
		return part
			and RaycastResult.make({
				Instance = tree.objectOf(part),
				Position = wrap(hit.position),
				Normal = wrap(hit.normal),
				Material = material or realm.properties.stored(part, "Material"),
				Distance = datatypes.float(hit.distance),
			})
	end

	local function ray(root: Node, origin: any, direction: any, filter: Filter): (Node?, Contact.Hit, any)
		local travel = vectorOf(direction)
		return queriesOf(root).ray(vectorOf(origin), travel * math.min(1, MAX_RAY / vector.magnitude(travel)), filter)
	end

	local function sweep(root: Node, shape: Shapes.Shape, direction: any, params: any, self: Node?): any
		checkAtMost("distance", vector.magnitude(vectorOf(direction)), MAX_SWEEP)
		return resultOf(queriesOf(root).sweep(shape, vectorOf(direction), filterOf(params, "RaycastParams"), self))
	end

	local function inBox(root: Node, cframe: any, size: any, filter: Filter): { Roblox.Object }
		return tree.objectsOf(
			queriesOf(root).overlap(Shapes.new("Block", parts.unpack(cframe), vectorOf(size)), filter, true)
		)
	end

	function methods.Raycast(root: Node, origin: any, direction: any, params: any)
		return resultOf(ray(root, origin, direction, filterOf(params, "RaycastParams")))
	end

	function methods.Blockcast(root: Node, cframe: any, size: any, direction: any, params: any)
		local extent = vectorOf(size)
		checkAtMost("size", math.max(extent.x, extent.y, extent.z), MAX_BLOCK)
		return sweep(root, Shapes.new("Block", parts.unpack(cframe), extent), direction, params)
	end

	function methods.Spherecast(root: Node, position: any, radius: any, direction: any, params: any)
		checkAtMost("radius", datatypes.float(radius), MAX_RADIUS)
		return sweep(root, ball(vectorOf(position), radius), direction, params)
	end

	function methods.Shapecast(root: Node, part: any, direction: any, params: any)
		return sweep(root, parts.shapeOf(partOf(part)), direction, params, partOf(part))
	end

	function methods.GetPartBoundsInBox(root: Node, cframe: any, size: any, params: any)
		return inBox(root, cframe, size, filterOf(params, "OverlapParams"))
	end

	function methods.GetPartBoundsInRadius(root: Node, position: any, radius: any, params: any)
		local shape = ball(vectorOf(position), datatypes.float(radius))
		return tree.objectsOf(queriesOf(root).overlap(shape, filterOf(params, "OverlapParams"), true))
	end

	function methods.GetPartsInPart(root: Node, object: any, params: any)
		local part = partOf(object)
		return tree.objectsOf(
			queriesOf(root).overlap(parts.shapeOf(part), filterOf(params, "OverlapParams"), false, part)
		)
	end

	function methods.BulkMoveTo(_: Node, objects: { any }, cframes: { any })
		if #objects ~= #cframes then
			error("BulkMoveTo needs as many CFrames as parts", 0)
		end
		for index, object in objects do
			object.CFrame = cframes[index]
		end
	end

	-- The deprecated queries take their filter as an Instance to ignore, a list to ignore or a list to keep to.
	local function addLegacy(rayName: string, regionName: string, filterFor: (given: any) -> any)
		methods[rayName] = function(root: Node, line: any, given: any)
			local part, hit, material = ray(root, line.Origin, line.Direction, filterFor(given))
			return tree.objectOf(part), wrap(hit.position), wrap(hit.normal), material or globals.Enum.Material.Air
		end
		methods[regionName] = function(root: Node, region: any, given: any, most: number?)
			local filter = filterFor(given)
			filter.MaxParts = most or LEGACY_MAX_PARTS
			return inBox(root, region.CFrame, region.Size, filter)
		end
	end
	addLegacy("FindPartOnRay", "FindPartsInRegion3", function(ignored)
		return { ExcludeInstances = { ignored } }
	end)
	addLegacy("FindPartOnRayWithIgnoreList", "FindPartsInRegion3WithIgnoreList", function(ignored)
		return { ExcludeInstances = ignored }
	end)
	addLegacy("FindPartOnRayWithWhitelist", "FindPartsInRegion3WithWhiteList", function(kept)
		return { IncludeInstances = kept }
	end)

	return { WorldRoot = { methods = methods } }
end
