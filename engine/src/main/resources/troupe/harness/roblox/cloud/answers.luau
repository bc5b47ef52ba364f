--!strict
-- The Instances that web services answer with: records, handles and pages.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

-- Gives the next page's items, whether it is the last, and its cursor. It may yield.
export type PageSource = () -> ({ any }, boolean, string?)

local states: { [Node]: any } = setmetatable({}, { __mode = "k" }) :: any

local Answers = {}

-- What a node holds out of scripts' sight.
function Answers.stateOf(node: Node): any
	states[node] = states[node] or {}
	return states[node]
end

function Answers.new(realm: Roblox.Realm, className: string, properties: Roblox.Fields?, state: any): Roblox.Object
	local node = realm.tree.new(className, properties and properties.Name or "Instance")
	local held = realm.properties.of(node)
	for name, value in properties or {} :: Roblox.Fields do
		held[name] = value
	end
	states[node] = state
	return realm.tree.objectOf(node)
end

-- Getters for properties whose starting values the API database lacks.
function Answers.defaults(realm: Roblox.Realm, values: Roblox.Fields): Roblox.Getters
	local getters: Roblox.Getters = {}
	for name, default in values do
		getters[name] = function(node)
			local held = realm.properties.of(node)[name]
			return if held == nil then default else held
		end
	end
	return getters
end

function Answers.turnPage(realm: Roblox.Realm, node: Node)
	local state, held = states[node], realm.properties.of(node)
	state.items, held.IsFinished, held.Cursor = state.source()
end

function Answers.pages(realm: Roblox.Realm, className: string, source: PageSource): Roblox.Object
	local pages = Answers.new(realm, className, nil, { source = source })
	Answers.turnPage(realm, realm.nodes[pages])
	return pages
end

-- Pages of a list. `fetch` makes a request and gives the whole list, as it is by then.
function Answers.listPages(
	realm: Roblox.Realm,
	className: string,
	size: number,
	fetch: () -> { any },
	cursor: string?
): Roblox.Object
	local taken = if cursor == nil or cursor == ""
		then 0
		else tonumber(string.match(cursor, "^#(%d+)$")) or error(
			"InvalidExclusiveStartKey: The provided exclusive start key is not valid.",
			0
		)
	return Answers.pages(realm, className, function()
		local all = fetch()
		local items = table.move(all, taken + 1, math.min(taken + size, #all), 1, {})
		taken += #items
		return items, taken >= #all, if taken >= #all then "" else `#{taken}`
	end)
end

return Answers
