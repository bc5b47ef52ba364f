--!strict
-- The methods for collision groups, which PhysicsService and Workspace both have.

local CollisionGroups = require("@troupe/roblox/space/collision_groups")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

local MAX_GROUPS = 32
local MAX_NAME_LENGTH = 100

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local groups: CollisionGroups.CollisionGroups = realm.server.use("space/collision_groups")
	local names = groups.names
	local methods: Roblox.Methods = {}

	local function checkChange(name: any, isNewOrGone: boolean?)
		if realm.isClient then
			error("This API can only be used on the server!", 0)
		elseif type(name) ~= "string" or name == "" or #name > MAX_NAME_LENGTH then
			error(`The name of a collision group must have from 1 to {MAX_NAME_LENGTH} characters`, 0)
		elseif isNewOrGone and name == "Default" then
			error('The collision group "Default" is reserved', 0)
		end
	end

	local function checkRegistered(name: string)
		if not table.find(names, name) then
			error(`The collision group "{name}" is not registered`, 0)
		end
	end

	function methods.RegisterCollisionGroup(_: Node, name: any)
		checkChange(name, true)
		if table.find(names, name) then
			return
		elseif #names == MAX_GROUPS then
			error(`Could not register collision group, as there are already {MAX_GROUPS}`, 0)
		end
		table.insert(names, name)
	end

	function methods.UnregisterCollisionGroup(_: Node, name: any)
		checkChange(name, true)
		local position = table.find(names, name)
		if position then
			for _, other in names do
				groups.setCollidable(name, other, true)
			end
			table.remove(names, position)
		end
	end

	function methods.RenameCollisionGroup(_: Node, from: any, to: any)
		checkChange(from, true)
		checkChange(to, true)
		local position = table.find(names, from)
		if position and not table.find(names, to) then
			for _, other in names do
				groups.setCollidable(to, if other == from then to else other, groups.areCollidable(from, other))
				groups.setCollidable(from, other, true)
			end
			names[position] = to
		end
	end

	function methods.CollisionGroupSetCollidable(_: Node, first: any, second: any, isCollidable: any)
		checkChange(first)
		checkRegistered(first)
		checkRegistered(second)
		groups.setCollidable(first, second, isCollidable == true)
	end

	function methods.CollisionGroupsAreCollidable(_: Node, first: string, second: string)
		return groups.areCollidable(first, second)
	end

	function methods.IsCollisionGroupRegistered(_: Node, name: string)
		return table.find(names, name) ~= nil
	end

	function methods.GetMaxCollisionGroups()
		return MAX_GROUPS
	end

	function methods.GetRegisteredCollisionGroups()
		local all = {}
		for index, name in names do
			local mask = -1
			for bit, other in names do
				mask -= if groups.areCollidable(name, other) then 0 else 2 ^ (bit - 1)
			end
			all[index] = { name = name, mask = mask }
		end
		return all
	end

	local service = table.clone(methods)
	service.CreateCollisionGroup = methods.RegisterCollisionGroup
	service.RemoveCollisionGroup = methods.UnregisterCollisionGroup
	service.GetCollisionGroups = methods.GetRegisteredCollisionGroups
	function service.SetPartCollisionGroup(_: Node, part: any, name: string)
		checkRegistered(name)
		part.CollisionGroup = name
	end
	function service.CollisionGroupContainsPart(_: Node, name: string, part: any)
		checkRegistered(name)
		return part.CollisionGroup == name
	end

	return { PhysicsService = { methods = service }, WorldRoot = { methods = methods } }
end
