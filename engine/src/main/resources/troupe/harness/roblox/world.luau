--!strict
-- What the parts of one block's Roblox host share.

local Roblox = require("@troupe/roblox/types")
local Scheduler = require("@troupe/roblox/scheduler")
local Session = require("@troupe/session")

-- The module of each part that is a field of the world.
local PARTS: { [string]: string } = {
	classes = "classes",
	datatypes = "datatype",
	enums = "datatypes/enum",
	hierarchy = "hierarchy",
	instances = "instances",
	properties = "properties",
	scripts = "scripts",
	signals = "signals",
	tags = "tags",
	tree = "tree",
	values = "values",
	vector3 = "datatypes/vector3",
}

local World = { LOCKED = "The metatable is locked" }

-- Whether a spec, or a library such as Promise, will catch an error. The harness's own `xpcall` reports it.
local function isCaught(): boolean
	local level, fn = 1, nil
	repeat
		level += 1
		fn = debug.info(level, "f")
		local isSpecs = fn == xpcall and not string.find(debug.info(level + 1, "s") or "", "troupe/harness/", 1, true)
	until fn == nil or fn == pcall or isSpecs
	return fn ~= nil
end

local function loadPart(world: any, key: string): any
	world[key] = PARTS[key] and world.use(PARTS[key])
	return rawget(world, key)
end

function World.new(session: Session.Session, scheduler: Scheduler.Scheduler, explorerRules: boolean): Roblox.World
	local world: Roblox.World = setmetatable({}, { __index = loadPart }) :: any
	world.session, world.scheduler, world.explorerRules = session, scheduler, explorerRules
	world.scriptsById, world.files, world.supplied = {}, {}, {}
	local parts: Roblox.Fields = {}
	local noted: { [string]: boolean } = {}
	local newUserdata = session.backend.userdata
	local proxyNames: { [any]: string } = setmetatable({}, { __mode = "k" }) :: any

	function world.use(part)
		if parts[part] == nil then
			parts[part] = (require :: any)(`@troupe/roblox/{part}`)(world)
		end
		return parts[part]
	end

	function world.refuse(what)
		local remedy = if explorerRules then 'tag this test @Tag("Studio") to run it on' else "run this spec on"
		local message = `{what} is not implemented by the headless Roblox host; {remedy} the studio or cloud backend`
		-- The caller will take this for the engine's own failure, and its test may pass for that reason.
		if not explorerRules and not noted[what] and isCaught() then
			noted[what] = true
			session.write(`caught: {message}\n`, scheduler.owner())
		end
		error(message, 0)
	end

	function world.userdata(name, metamethods)
		metamethods.__type, metamethods.__metatable = name, World.LOCKED
		return function()
			if newUserdata then
				return newUserdata(metamethods)
			end
			local proxy = newproxy(true)
			local metatable = getmetatable(proxy)
			for key, value in metamethods do
				metatable[key] = value
			end
			proxyNames[proxy] = name
			return proxy
		end
	end

	local function typeOfProxy(value: any): string
		return proxyNames[value] or typeof(value)
	end
	world.typeof = if newUserdata then typeof :: any else typeOfProxy

	local function instanceMetamethods(): Roblox.Fields
		return {
			__index = function(object, key)
				return world.instances.index(object, key)
			end,
			__newindex = function(object, key, value)
				world.instances.assign(object, key, value)
			end,
			__tostring = function(object)
				return object.Name
			end,
		}
	end
	world.newInstance = world.userdata("Instance", instanceMetamethods())
	-- lunit takes a `game` that is an Instance to mean that it is in the engine.
	world.game = if explorerRules then world.userdata("DataModel", instanceMetamethods())() else world.newInstance()
	world.workspace = world.newInstance()

	function world.scriptOf(id)
		if world.scriptsById[id] == nil then
			world.scriptsById[id] = if parts.tree then world.tree.locate(id) else world.newInstance()
		end
		return world.scriptsById[id]
	end

	return world
end

return World
