--!strict
-- A server's changes that some client has not seen yet. Each keeps the value that it replaced, so a client can
-- work out how an Instance looked at its own point in the journal, and need not copy it before it looks.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type Change = Roblox.Change

export type Log = {
	changes: { [number]: Change },
	latest: number,
	-- The client whose own doing the next change is.
	origin: Roblox.Realm?,
	-- By part, the serial of the latest change that the server itself made to its CFrame.
	placedAt: { [Node]: number? },
	-- Says that one client has passed the changes after `from`, up to `to`.
	release: (from: number, to: number) -> (),
	journal: Roblox.Journal,
}

local SERVER_ONLY = require("@troupe/roblox/world/sides").serverOnlyContainers

return function(server: Roblox.Realm): Log
	local tree, frameNow = server.tree, server.scheduler.frame
	local log = ({ changes = {}, latest = 0, placedAt = setmetatable({}, { __mode = "k" }) } :: any) :: Log
	local released, flushedAt, flushedFor = 0, -1, nil :: Roblox.Realm?

	-- What has just left the clients' sight still counts, until they know that it has.
	local function isSeen(node: Node?): boolean
		local at = node
		while at and not at.pending and at ~= tree.root do
			if at.parent == tree.root and SERVER_ONLY[at.className] then
				return false
			end
			at = at.parent
		end
		return at ~= nil
	end

	local function pend(node: Node?, change: Change)
		if node and node.pending then
			table.insert(node.pending, change)
		elseif node then
			node.pending = { change }
		end
	end

	local function forgetReleased(node: Node?)
		local pending = node and node.pending
		if node and pending and pending[1].serial <= released then
			local count, gone = #pending, 1
			while gone < count and pending[gone + 1].serial <= released do
				gone += 1
			end
			if gone == count then
				node.pending = nil
			else
				-- This reaches past the end, and so clears the places that are left.
				table.move(pending, gone + 1, count + gone, 1)
			end
		end
	end

	local function record(kind: string, node: Node, key: any, old: any, new: any): Change
		local clients, frame = server.clients, frameNow()
		log.latest += 1
		local change: Change = {
			serial = log.latest,
			frame = frame,
			waiting = #clients,
			kind = kind,
			node = node,
			key = key,
			old = old,
			new = new,
			origin = log.origin,
		}
		if key == "CFrame" and kind == "property" and log.origin == nil then
			log.placedAt[node] = log.latest
		end
		log.changes[log.latest], log.origin = change, nil
		pend(node, change)
		if flushedAt ~= frame or flushedFor ~= clients[#clients] then
			flushedAt, flushedFor = frame, clients[#clients]
			for _, client in clients do
				(client.link :: Roblox.Link).flush()
			end
		end
		return change
	end

	function log.release(from, to)
		local changes, first = log.changes, released + 1
		for serial = from + 1, to do
			changes[serial].waiting -= 1
		end
		while changes[released + 1] and changes[released + 1].waiting == 0 do
			released += 1
		end
		for serial = first, released do
			local change = changes[serial]
			changes[serial] = nil
			forgetReleased(change.node)
			if change.kind == "move" then
				forgetReleased(change.old)
				forgetReleased(change.new)
			end
		end
	end

	local function note(kind: string, node: Node, key: any, old: any, new: any)
		if #server.clients > 0 and isSeen(node) then
			record(kind, node, key, old, new)
		end
	end

	local function moved(family: { Node }, old: Node?, position: number?)
		local node = family[1]
		if #server.clients == 0 or not (isSeen(old) or isSeen(node.parent)) then
			return
		end
		local change = record("move", node, position, old, node.parent)
		pend(old, change)
		pend(node.parent, change)
		local tagged, scripts = {}, {}
		for _, member in family do
			if (member.tags or member.detailed) and #server.tags.GetTags(member) > 0 then
				table.insert(tagged, member)
			end
			if member.className == "LocalScript" or member.className == "Script" then
				table.insert(scripts, member)
			end
		end
		change.tagged, change.scripts, change.isDestroyed = tagged, scripts, node.isDestroyed
	end

	log.journal = { note = note, moved = moved }
	return log
end
