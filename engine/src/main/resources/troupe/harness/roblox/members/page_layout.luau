--!strict
-- Which page a UIPageLayout shows. It turns at once, and stops after its TweenTime.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties = realm.tree, realm.properties
	local methods: Roblox.Methods = {}

	local function pagesOf(layout: Node): ({ Node }, number)
		return realm.use("ui/boxes").pagesOf(layout)
	end

	local function currentPage(layout: Node): any
		local pages, current = pagesOf(layout)
		return tree.objectOf(pages[current])
	end

	function methods.JumpToIndex(layout: Node, index: number)
		local pages, current = pagesOf(layout)
		local wanted = if properties.stored(layout, "Circular") then index % #pages else index
		local old, new = tree.objectOf(pages[current]), tree.objectOf(pages[wanted + 1])
		if new and new ~= old then
			local held, upkeep = layout :: any, realm.use("upkeep")
			local seconds = if properties.stored(layout, "Animated") then properties.stored(layout, "TweenTime") else 0
			upkeep.cancel(held.turning)
			held.page, held.turning = pages[wanted + 1], upkeep.after(seconds, tree.fire, layout, "Stopped", new)
			properties.announce(layout, "CurrentPage")
			tree.fire(layout, "PageLeave", old)
			tree.fire(layout, "PageEnter", new)
		end
	end

	function methods.JumpTo(layout: Node, page: any)
		local position = table.find((pagesOf(layout)), tree.nodes[page])
		if position then
			methods.JumpToIndex(layout, position - 1)
		end
	end
	function methods.Next(layout: Node)
		methods.JumpToIndex(layout, (select(2, pagesOf(layout))))
	end
	function methods.Previous(layout: Node)
		methods.JumpToIndex(layout, select(2, pagesOf(layout)) - 2)
	end

	return { UIPageLayout = { methods = methods, getters = { CurrentPage = currentPage } } }
end
