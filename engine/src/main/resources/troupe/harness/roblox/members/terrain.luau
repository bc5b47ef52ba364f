--!strict
-- Terrain's methods. A voxel is full or empty, by what is at its centre.

local Parts = require("@troupe/roblox/space/parts")
local Roblox = require("@troupe/roblox/types")
local Rotation = require("@troupe/roblox/datatypes/rotation")
local Shapes = require("@troupe/roblox/space/shapes")
local Terrain = require("@troupe/roblox/space/terrain")

type Node = Roblox.Node

local VOXEL = 4
local MAX_VOXELS = 4_194_304
local HALF_FULL = 0.5

local function box(low: vector, high: vector): Shapes.Shape
	return Shapes.new("Block", Rotation.at(Rotation.identity, (low + high) / 2), high - low)
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local globals, float = realm.globals, realm.datatypes.float
	local wrap, vectorOf = realm.vector3.wrap, realm.vector3.type.check
	local parts: Parts.Parts, terrain: Terrain.Terrain = realm.use("space/parts"), realm.use("space/terrain")
	local methods: Roblox.Methods, colours: Roblox.Fields = {}, {}

	local function nameOf(material: any): string
		return (realm.enums.itemOf("Material", material) or realm.datatypes.reject(material, "Enum.Material")).Name
	end

	local function cornersOf(region: any, resolution: any): (vector, vector)
		if realm.typeof(region) ~= "Region3" then
			realm.datatypes.reject(region, "Region3")
		elseif resolution ~= VOXEL then
			error(`Resolution has to be {VOXEL}`, 0)
		end
		local centre, half = vectorOf(region.CFrame.Position), vectorOf(region.Size) / 2
		return centre - half, centre + half
	end

	-- The lowest corner of a region, and how many voxels it has along each axis.
	local function voxelsOf(region: any, resolution: any): (vector, vector)
		local low, high = cornersOf(region, resolution)
		local counts = (high - low) / VOXEL
		if vector.floor(low / VOXEL) * VOXEL ~= low or vector.floor(counts) ~= counts then
			error("Region has to be aligned to the grid (use Region3:ExpandToGrid)", 0)
		elseif math.min(counts.x, counts.y, counts.z) < 1 then
			error("Region cannot be empty", 0)
		elseif counts.x * counts.y * counts.z > MAX_VOXELS then
			error("Region is too large", 0)
		end
		return low, counts
	end

	-- Calls `visit` with the foot of each upright row of voxels.
	local function eachColumn(low: vector, counts: vector, visit: (number, number, vector) -> ())
		for x = 1, counts.x do
			for z = 1, counts.z do
				visit(x, z, low + vector.create(x - 0.5, 0, z - 0.5) * VOXEL)
			end
		end
	end

	methods.Clear = terrain.clear
	function methods.FillBlock(_: Node, cframe: any, size: any, material: any)
		terrain.fill(Shapes.new("Block", parts.unpack(cframe), vectorOf(size)), nameOf(material))
	end
	function methods.FillWedge(_: Node, cframe: any, size: any, material: any)
		terrain.fill(Shapes.new("Wedge", parts.unpack(cframe), vectorOf(size)), nameOf(material))
	end
	function methods.FillBall(_: Node, centre: any, radius: any, material: any)
		local frame = Rotation.at(Rotation.identity, vectorOf(centre))
		terrain.fill(Shapes.new("Ball", frame, vector.one * float(radius) * 2), nameOf(material))
	end
	function methods.FillCylinder(_: Node, cframe: any, height: any, radius: any, material: any)
		local upright = Rotation.compose(parts.unpack(cframe), parts.unpack(globals.CFrame.Angles(0, 0, math.pi / 2)))
		local size = vector.create(float(height), float(radius) * 2, float(radius) * 2)
		terrain.fill(Shapes.new("Cylinder", upright, size), nameOf(material))
	end
	function methods.FillRegion(_: Node, region: any, resolution: any, material: any)
		terrain.fill(box(cornersOf(region, resolution)), nameOf(material))
	end

	function methods.ReadVoxels(_: Node, region: any, resolution: any)
		local low, counts = voxelsOf(region, resolution)
		local materials: any, occupancies: any = { Size = wrap(counts) }, { Size = wrap(counts) }
		eachColumn(low, counts, function(x, z, foot)
			local fills = terrain.within(foot, foot + vector.create(0, counts.y * VOXEL, 0))
			materials[x], occupancies[x] = materials[x] or {}, occupancies[x] or {}
			for y = 1, counts.y do
				local name = terrain.materialAt(foot + vector.create(0, (y - 0.5) * VOXEL, 0), fills)
				materials[x][y], occupancies[x][y] = materials[x][y] or {}, occupancies[x][y] or {}
				materials[x][y][z], occupancies[x][y][z] = globals.Enum.Material[name], if name == "Air" then 0 else 1
			end
		end)
		return materials, occupancies
	end

	function methods.WriteVoxels(_: Node, region: any, resolution: any, materials: any, occupancies: any)
		local low, counts = voxelsOf(region, resolution)
		for _, array in { materials, occupancies } do
			if #array ~= counts.x or #array[1] ~= counts.y or #array[1][1] ~= counts.z then
				error(`Bad argument to 'WriteVoxels' ({counts.x}x{counts.y}x{counts.z} array expected)`, 0)
			end
		end
		terrain.fill(box(low, low + counts * VOXEL), "Air")
		local side = vector.create(VOXEL / 2, 0, VOXEL / 2)
		eachColumn(low, counts, function(x, z, foot)
			-- Like voxels on top of one another are one fill.
			local run, bottom = "Air", foot
			for y = 1, counts.y + 1 do
				local isFull = y <= counts.y and occupancies[x][y][z] >= HALF_FULL
				local name = if isFull then nameOf(materials[x][y][z]) else "Air"
				if name ~= run then
					local top = foot + vector.create(0, (y - 1) * VOXEL, 0)
					if run ~= "Air" then
						terrain.fill(box(bottom - side, top + side), run)
					end
					run, bottom = name, top
				end
			end
		end)
	end

	function methods.ReplaceMaterial(node: Node, region: any, resolution: any, source: any, target: any)
		local old, new = nameOf(source), nameOf(target)
		local aligned = region:ExpandToGrid(VOXEL)
		local materials, occupancies = methods.ReadVoxels(node, aligned, resolution)
		for x, slice in ipairs(materials) do
			for y, row in slice do
				for z, material in row do
					if material.Name == old then
						row[z], occupancies[x][y][z] = new, 1
					end
				end
			end
		end
		methods.WriteVoxels(node, aligned, resolution, materials, occupancies)
	end

	function methods.SetMaterialColor(_: Node, material: any, colour: any)
		local name = nameOf(material)
		if name == "Air" or name == "Water" then
			error("Unsupported terrain material", 0)
		end
		colours[name] = if realm.typeof(colour) == "Color3" then colour else realm.datatypes.reject(colour, "Color3")
	end
	function methods.GetMaterialColor(_: Node, material: any)
		return colours[nameOf(material)] or realm.refuse("Terrain:GetMaterialColor")
	end

	function methods.WorldToCell(_: Node, position: any)
		return wrap(vector.floor(vectorOf(position) / VOXEL))
	end
	function methods.CellCornerToWorld(_: Node, x: number, y: number, z: number)
		return wrap(vector.create(x, y, z) * VOXEL)
	end
	function methods.CellCenterToWorld(_: Node, x: number, y: number, z: number)
		return wrap(vector.create(x + 0.5, y + 0.5, z + 0.5) * VOXEL)
	end

	return { Terrain = { methods = methods } }
end
