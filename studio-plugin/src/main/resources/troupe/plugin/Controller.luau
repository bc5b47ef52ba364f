--!strict
--# selene: allow(undefined_variable)
-- Finds bridges, chooses a project, and keeps a session open with it.

local Link = require(script.Parent.Link)
local Session = require(script.Parent.Session)

type Offer = Session.Offer

local PREFERRED = "project"
local SCAN_SECONDS = 2.5

export type State = { offers: { Offer }, connected: Offer?, isStarted: boolean, status: string }

export type Controller = {
	start: () -> (),
	stop: () -> (),
	refresh: () -> (),
	connect: (offer: Offer) -> (),
	-- Calls `draw` now, and after each change.
	watch: (draw: (State) -> ()) -> (),
}

-- A backslash would corrupt Studio's settings file.
local function keyOf(offer: Offer): string
	return (string.gsub(offer.path, "\\", "/"))
end

local function offersIn(reply: Link.Reply, port: number): { Offer }
	local offers = {}
	for index, project in reply.projects do
		offers[index] =
			{ name = project.name, path = project.path, port = port, bridge = reply.bridge, pid = reply.pid }
	end
	return offers
end

local Controller = {}

function Controller.new(plugin: Plugin, link: Link.Link): Controller
	local state: State = { offers = {}, isStarted = false, status = "" }
	local byPort: { [number]: { Offer } } = {}
	local asking: { [number]: boolean } = {}
	local preferred: string? = plugin:GetSetting(PREFERRED)
	local draw = function(_: State) end
	local closeSession = function() end
	local scanner: thread? = nil
	local firstPort = link.settings.firstPort
	local lastPort = firstPort + link.settings.ports - 1
	local choose: () -> ()

	local function tell(status: string)
		state.status = status
		if link.settings.debug then
			print(`[Troupe] {status}`)
		end
	end

	local function disconnect(status: string)
		closeSession()
		state.connected = nil
		tell(status)
	end

	local function learn(port: number, reply: Link.Reply?)
		byPort[port] = if reply then offersIn(reply, port) else {}
		state.offers = {}
		for each = firstPort, lastPort do
			for _, offer in (byPort[each] or {}) :: { Offer } do
				table.insert(state.offers, offer)
			end
		end
		choose()
		draw(state)
	end

	local function open(offer: Offer)
		-- The bridge says "Connected", once it knows of the session.
		disconnect(`Connecting to {offer.path}`)
		state.connected = offer
		closeSession = Session.open(link, offer, {
			heard = function(reply)
				state.status = reply.status
				learn(offer.port, reply)
			end,
			lost = function(reason)
				disconnect(`Lost Troupe ({reason}), and looking for it again`)
				learn(offer.port, nil)
			end,
		})
	end

	-- The remembered project wins whenever it is on offer. Until then, the first will do.
	function choose()
		local current = state.connected
		if not state.isStarted or (current and keyOf(current) == preferred) then
			return
		end
		local chosen = if current then nil else state.offers[1]
		for _, offer in state.offers do
			if keyOf(offer) == preferred then
				chosen = offer
				break
			end
		end
		if chosen then
			open(chosen)
		end
	end

	-- A bridge takes the first free port, so with `goesOn` each port that is taken leads to the next.
	local function ask(port: number, goesOn: boolean)
		if port > lastPort then
			return
		elseif asking[port] then
			-- Another program may hold a request open.
			if goesOn then
				ask(port + 1, true)
			end
			return
		end
		asking[port] = true
		task.spawn(function()
			local reply, reason = link.call(port, "/hello", {})
			asking[port] = nil
			learn(port, reply)
			if goesOn and (reply or not string.find(reason, "ConnectFail")) then
				ask(port + 1, true)
			end
		end)
	end

	local function refresh()
		for port = firstPort, lastPort do
			ask(port, false)
		end
	end

	local function start()
		if state.isStarted then
			return
		end
		state.isStarted = true
		tell("Looking for Troupe. Run your tests, or `troupe studio status`.")
		scanner = task.spawn(function()
			refresh()
			-- All plugins share 500 requests a minute, so the later ports take turns.
			for turn = 0, math.huge do
				task.wait(SCAN_SECONDS)
				if state.connected == nil then
					ask(firstPort, true)
					ask(firstPort + 1 + turn % math.max(lastPort - firstPort, 1), false)
				end
			end
		end)
		draw(state)
	end

	return {
		start = start,
		refresh = refresh,
		stop = function()
			if scanner then
				task.cancel(scanner)
			end
			scanner, state.isStarted = nil, false
			disconnect("Stopped")
			draw(state)
		end,
		connect = function(offer)
			preferred = keyOf(offer)
			plugin:SetSetting(PREFERRED, preferred)
			print(`[Troupe] Selected {offer.path}`)
			start()
			open(offer)
			draw(state)
		end,
		watch = function(watcher)
			draw = watcher
			draw(state)
		end,
	}
end

return Controller
