--!strict
-- Where a user is, and telling both ends of their connection what the back end did.

local Roblox = require("@troupe/roblox/types")

local Presence = {}

function Presence.userOf(client: Roblox.Realm): number
	return client.server.tree.objectOf(client.player).UserId
end

function Presence.clientIn(server: Roblox.Realm, userId: number): Roblox.Realm?
	for _, client in server.clients do
		if Presence.userOf(client) == userId then
			return client
		end
	end
	return nil
end

function Presence.clientOf(experience: Roblox.Experience, userId: number): Roblox.Realm?
	for _, server in experience.servers do
		local client = Presence.clientIn(server, userId)
		if client then
			return client
		end
	end
	return nil
end

-- Fires a service's event on the server and then on the client. `argumentsFor` is given each end's own Player.
function Presence.fire(client: Roblox.Realm, className: string, event: string, argumentsFor: (Roblox.Object) -> ...any)
	local function fireIn(realm: Roblox.Realm, player: Roblox.Node?)
		realm.tree.fire(realm.tree.service(className), event, argumentsFor(realm.tree.objectOf(player)))
	end
	fireIn(client.server, client.player);
	(client.link :: Roblox.Link).toClient(fireIn, client, client.localPlayer)
end

return Presence
