--!strict
-- What the parts of one block's Roblox host share. Each part is a module that returns a function of
-- the world, and `use` calls it when it is first needed.

local Scheduler = require("@troupe/roblox/scheduler")
local Session = require("@troupe/session")
local Types = require("@troupe/types")

type Globals = Types.Globals

export type World = {
	session: Session.Session,
	scheduler: Scheduler.Scheduler,
	-- Whether the block expects what the Lunit Test Explorer gives on Lune, rather than the engine.
	explorerRules: boolean,
	use: (part: string) -> any,
	-- Hears what is printed, with the name of its Enum.MessageType.
	onMessage: ((kind: string, ...any) -> ())?,
	-- Raises, because the engine has `what` and this host does not.
	refuse: (what: string) -> never,
	-- Gives a maker of userdata that have these metamethods and that `typeof` calls `name`.
	userdata: (name: string, metamethods: Globals) -> () -> any,
	typeof: (value: any) -> string,
	-- Makes the object of an Instance, which the tree then binds to a node.
	newInstance: () -> any,
	game: any,
	workspace: any,
	-- The `script` of each module, by module id.
	scripts: { [string]: any },
	scriptOf: (id: string) -> any,
	-- The files of the modules whose id is not simply their path.
	files: { [string]: string },
	-- Module ids by the name of a script that need not exist.
	supplied: { [string]: string },
}

local World = { LOCKED = "The metatable is locked" }

local function isInPcall(): boolean
	local level, fn = 1, nil
	repeat
		level += 1
		fn = debug.info(level, "f")
	until fn == nil or fn == pcall
	return fn ~= nil
end

function World.new(session: Session.Session, scheduler: Scheduler.Scheduler, explorerRules: boolean): World
	local world = (
		{
			session = session,
			scheduler = scheduler,
			explorerRules = explorerRules,
			scripts = {},
			files = {},
			supplied = {},
		} :: any
	) :: World
	local parts: Globals = {}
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
		if not explorerRules and not noted[what] and isInPcall() then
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

	world.typeof = if newUserdata
		then typeof
		else function(value: any): string
			return proxyNames[value] or typeof(value)
		end

	local function instanceMetamethods(): Globals
		return {
			__index = function(object, key)
				return (parts.instances or world.use("instances")).index(object, key)
			end,
			__newindex = function(object, key, value)
				world.use("instances").assign(object, key, value)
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
		if world.scripts[id] == nil then
			world.scripts[id] = if parts.tree then parts.tree.locate(id) else world.newInstance()
		end
		return world.scripts[id]
	end

	return world
end

return World
