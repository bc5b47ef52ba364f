--!strict
-- The globals that depend on which thread calls them, and from which script.

local Roblox = require("@troupe/roblox/types")

-- What the engine gives a game's own scripts.
local IDENTITY = 2

return function(realm: Roblox.Realm): Roblox.Fields
	local categories: { [thread]: string? } = setmetatable({}, { __mode = "k" }) :: any
	local context = {}

	-- The script of the outermost function in this thread.
	local function startingScript(): Roblox.Object
		local level, found = 1, nil
		while debug.info(level, "f") do
			found = getfenv(level).script or found
			level += 1
		end
		return found
	end

	-- A module's thread does not say who required the module, so any Actor may have.
	local function parallelOnly(name: string): () -> ()
		return function()
			local caller = startingScript()
			local actor = if caller and caller:IsA("BaseScript")
				then caller:GetActor()
				else realm.game:FindFirstChildWhichIsA("Actor", true)
			if actor == nil then
				error(`task.{name}() may only be called from a script that is a descendant of an Actor`, 0)
			end
		end
	end
	context.synchronize, context.desynchronize = parallelOnly("synchronize"), parallelOnly("desynchronize")

	function context.setmemorycategory(name: string)
		categories[coroutine.running()] = name
	end
	function context.resetmemorycategory()
		categories[coroutine.running()] = nil
	end
	function context.getmemorycategory(): string
		return categories[coroutine.running()] or tostring(startingScript() or "Script")
	end

	function context.printidentity(prefix: string?)
		realm.globals.print(prefix or "Current identity is", IDENTITY)
	end

	return context
end
