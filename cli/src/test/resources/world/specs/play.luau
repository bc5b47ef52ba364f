--# selene: allow(undefined_variable)
local World = require("@troupe/world")

local Play = {}

-- A world, its server, and Ann's client.
function Play.start(options)
	local world = World.new(options)
	local server = world:startServer()
	return world, server, server:join({ name = "Ann", userId = 1 })
end

function Play.log(realm)
	return realm:require(realm.game.ReplicatedStorage.Log)
end

function Play.add(className, parent, properties)
	local instance = Instance.new(className)
	for name, value in properties or {} do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end

return Play
