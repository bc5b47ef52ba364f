--!strict
-- Carries MessagingService's messages between servers, and is `world.messaging`.

local Gateway = require("@troupe/roblox/cloud/gateway")
local Meter = require("@troupe/roblox/cloud/meter")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_MESSAGE = 1024
local LOSS_CHANCE, DELAY_CHANCE, LONGEST_DELAY = 0.03, 0.3, 2
local REMEMBERED = 100

return function(experience: Roblox.Experience): Roblox.Fields
	-- Libraries such as ProfileStore let these calls raise, which a game cannot mend. Chaos loses messages instead.
	local gateway = Gateway.new(experience, "MessagingService: Service disconnected.", true)
	local messaging: Roblox.Fields = { gateway = gateway, world = { messaging = gateway.controls } }
	local topics: { [string]: { received: Meter.Meter, sent: { string } } } = {}
	local received, lossesLeft = Meter.new(experience.now), 0

	function messaging.encode(message: any): string
		local json = Storable.encode(experience.home, message)
			or error(`MessagingService: Cannot publish a {Storable.kindOf(experience.home, message)}.`, 0)
		return if #json <= MAX_MESSAGE
			then json
			else error("MessagingService: The message exceeds the limit of 1kB.", 0)
	end

	local function deliver(server: Roblox.Realm, topic: string, json: string, sent: number)
		local service = if server.isStopped then nil else server.tree.findService("MessagingService")
		if service then
			server.tree.fire(service, `#{topic}`, json, sent)
		end
	end

	-- Delivery is best effort, so what passes a limit is lost and the sender is not told.
	function messaging.publish(name: string, json: string)
		local topic, servers = topics[name] or { received = Meter.new(experience.now), sent = {} }, #experience.servers
		topics[name] = topic
		table.insert(topic.sent, json)
		if #topic.sent > REMEMBERED then
			table.remove(topic.sent, 1)
		end
		if lossesLeft >= 1 or not (topic.received(1, 40 + 80 * servers) and received(1, 400 + 200 * servers)) then
			experience.record(
				"fault",
				`lost message, {if lossesLeft >= 1 then "as asked" else "over the limit"}: {name}`
			)
			lossesLeft -= 1
			return
		end
		for _, server in experience.servers do
			local subject = `{name}, to {server.name}`
			if not experience.chaos("lost message", LOSS_CHANCE, subject) then
				local delay = (experience.chaos("slow message", DELAY_CHANCE, subject) or 0) * LONGEST_DELAY
				experience.later(delay, deliver, server, name, json, math.floor(experience.now()))
			end
		end
	end

	function gateway.controls.publish(_: any, topic: string, message: any)
		messaging.publish(topic, messaging.encode(message))
		experience.settle()
	end

	function gateway.controls.loseNext(_: any, count: number?)
		lossesLeft = count or 1
	end

	function gateway.controls.sent(_: any, topic: string): { any }
		local messages = {}
		local sent: { string } = if topics[topic] then topics[topic].sent else {}
		for index, json in sent do
			messages[index] = Storable.decode(experience.home, json)
		end
		return messages
	end

	return messaging
end
