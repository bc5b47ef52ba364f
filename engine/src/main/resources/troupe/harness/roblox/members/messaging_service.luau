--!strict
-- MessagingService. A topic is a signal of the service, under the key "#topic".

local Arguments = require("@troupe/roblox/cloud/arguments")
local Meter = require("@troupe/roblox/cloud/meter")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_TOPIC = 80
local SUBSCRIBES_PER_MINUTE = 240

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}
	local messaging = realm.experience.use("cloud/messaging")
	local published, subscribed = Meter.new(realm.experience.now), Meter.new(realm.experience.now)
	local signals: { [string]: Roblox.Signal } = {}

	local function topicOf(given: any): string
		Arguments.requireServer(realm, "MessagingService: Can only be called from the server.")
		local topic = Arguments.text(given, 1)
		return if #topic >= 1 and #topic <= MAX_TOPIC
			then topic
			else error(`MessagingService: The topic must be between 1 and {MAX_TOPIC} characters.`, 0)
	end

	local function subscriptionsBesides(topic: string): number
		local count = 0
		for name, signal in signals do
			count += if name ~= topic and #signal.connections > 0 then 1 else 0
		end
		return count
	end

	local function messageOf(json: string, sent: number): any
		return { Data = Storable.decode(realm, json), Sent = sent }
	end

	function methods.PublishAsync(_, given: any, message: any)
		local topic, json = topicOf(given), messaging.encode(Arguments.present(message, 2))
		if not published(1, 600 + 240 * #realm.clients) then
			error("MessagingService: Too many publish requests.", 0)
		end
		messaging.gateway.write(realm, `PublishAsync to {topic}`, function()
			messaging.publish(topic, json)
		end)
	end

	function methods.SubscribeAsync(node, given: any, work: any)
		local topic, callback = topicOf(given), Arguments.callback(work, 2)
		if not subscribed(1, SUBSCRIBES_PER_MINUTE) then
			error("MessagingService: Too many subscribe requests.", 0)
		end
		messaging.gateway.read(realm, `SubscribeAsync to {topic}`, function() end)
		if subscriptionsBesides(topic) >= 20 + 8 * #realm.clients then
			error("MessagingService: Too many subscriptions on this server.", 0)
		end
		signals[topic] = realm.tree.signal(node, `#{topic}`, topic)
		signals[topic].carry = messageOf
		return signals[topic].object:Connect(callback)
	end

	return { MessagingService = { methods = methods } }
end
