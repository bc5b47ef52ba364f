--!strict
-- What is selected in Studio's Explorer, which only code changes here.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local selected: { any } = {}

	function methods.Get(): { any }
		return table.clone(selected)
	end

	-- Selects `wanted`, less `unwanted` and repeats.
	local function choose(service: Node, wanted: { any }, unwanted: { any })
		local before, isPlaced, isChanged = selected, {}, false
		local now = {}
		for _, object in unwanted do
			isPlaced[object] = true
		end
		for _, object in wanted do
			if
				not isPlaced[if realm.tree.nodes[object] then object else realm.datatypes.reject(object, "Instance")]
			then
				isPlaced[object] = true
				table.insert(now, object)
				isChanged = isChanged or before[#now] ~= object
			end
		end
		selected = now
		if isChanged or #now ~= #before then
			realm.tree.fire(service, "SelectionChanged")
		end
	end

	function methods.Set(service: Node, objects: { any })
		choose(service, objects, {})
	end
	function methods.Add(service: Node, objects: { any })
		choose(service, table.move(objects, 1, #objects, #selected + 1, table.clone(selected)), {})
	end
	function methods.Remove(service: Node, objects: { any })
		choose(service, selected, objects)
	end

	-- The API database lacks this event.
	local function changed(service: Node): any
		return realm.tree.signal(service, "SelectionChanged").object
	end

	return { Selection = { methods = methods, getters = { SelectionChanged = changed } } }
end
