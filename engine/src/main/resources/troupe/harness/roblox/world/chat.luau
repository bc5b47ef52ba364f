--!strict
-- Text chat: the default channels, commands, and a message's way from one client to the others. Nothing is filtered.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type Realm = Roblox.Realm

local MAX_LENGTH = 200

local function childOf(realm: Realm, parent: Node, className: string, name: string): Node
	local found = realm.tree.child(parent, name)
	if found == nil then
		found = realm.tree.new(className, name)
		realm.hierarchy.move(found :: Node, parent)
	end
	return found :: Node
end

local function serviceOf(realm: Realm): Node
	return realm.tree.service("TextChatService")
end

local function sourceOf(channel: Node, userId: number): Node?
	for _, child in channel.realm.tree.children(channel) do
		if child.className == "TextSource" and child.realm.properties.stored(child, "UserId") == userId then
			return child
		end
	end
	return nil
end

local function callbackOf(node: Node, name: string): Roblox.Fn?
	return node.callbacks and node.callbacks[name]
end

local function newMessage(channel: Node, source: Node?, text: string, metadata: string?, status: string): any
	local realm = channel.realm
	local message = realm.tree.new("TextChatMessage", "TextChatMessage")
	local held = realm.properties.of(message)
	held.Text, held.Metadata, held.Translation = text, metadata or "", ""
	held.PrefixText, held.Timestamp = if source then `{source.name}:` else "", realm.globals.DateTime.now()
	held.MessageId = realm.game:GetService("HttpService"):GenerateGUID(false)
	held.TextChannel, held.Status = realm.tree.objectOf(channel), realm.globals.Enum.TextChatMessageStatus[status]
	realm.properties.hold(message, "TextSource", realm.tree.objectOf(source))
	return realm.tree.objectOf(message)
end

local function show(channel: Node, message: any)
	local realm = channel.realm
	for _, node in { serviceOf(realm), channel } do
		local callback = callbackOf(node, "OnIncomingMessage")
		local changes = callback and callback(message)
		for _, name in { "Text", "PrefixText" } do
			message[name] = if changes and changes[name] ~= "" then changes[name] else message[name]
		end
	end
	realm.tree.fire(channel, "MessageReceived", message)
	realm.tree.fire(serviceOf(realm), "MessageReceived", message)
end

local function receive(client: Realm, channel: Node, source: Node, text: string, metadata: string?)
	local own = client.counterpart(channel)
	if own then
		show(own, newMessage(own, client.counterpart(source), text, metadata, "Success"))
	end
end

local function commandFor(realm: Realm, text: string): Node?
	local word = string.lower(string.match(text, "^%S*") :: string)
	for _, node in realm.tree.descendants(serviceOf(realm)) do
		local command = node.className == "TextChatCommand" and realm.tree.objectOf(node)
		if command and command.Enabled and word ~= "" then
			if word == string.lower(command.PrimaryAlias) or word == string.lower(command.SecondaryAlias) then
				return node
			end
		end
	end
	return nil
end

local function relay(sender: Realm, channel: Node, source: Node, text: string, metadata: string?)
	local server = sender.server
	server.tree.broadcast(sender.player :: Node, "Chatted", text)
	local command = commandFor(server, text)
	if command then
		server.tree.fire(command, "Triggered", server.tree.objectOf(source), text)
		return
	end
	local shouldDeliver = callbackOf(channel, "ShouldDeliverCallback")
	local message = shouldDeliver and newMessage(channel, source, text, metadata, "Success")
	for _, client in table.clone(server.clients) do
		local listener = sourceOf(channel, (client.player :: Node).object.UserId)
		if listener and (shouldDeliver == nil or shouldDeliver(message, server.tree.objectOf(listener))) then
			(client.link :: Roblox.Link).toClient(receive, client, channel, source, text, metadata)
		end
	end
end

local function send(channel: Node, text: any, metadata: string?): any
	local client = channel.realm
	if type(text) ~= "string" then
		error(`a chat message must be a string, but is a {typeof(text)}`, 0)
	end
	local source = sourceOf(channel, (client.player :: Node).object.UserId)
	if source == nil or not client.properties.stored(source, "CanSend") then
		return newMessage(channel, source, text, metadata, "InvalidTextChannelPermissions")
	elseif (utf8.len(text) or #text) > MAX_LENGTH then
		return newMessage(channel, source, text, metadata, "MessageTooLong")
	end
	client.tree.fire(serviceOf(client), "SendingMessage", newMessage(channel, source, text, metadata, "Sending"))
	local command = commandFor(client, text)
	if command then
		client.tree.fire(command, "Triggered", client.tree.objectOf(source), text)
	end
	(client.link :: Roblox.Link).toServer(relay, client, channel.source, source.source, text, metadata)
	return newMessage(channel, source, text, metadata, "Success")
end

local function addUser(channel: Node, player: any): (any, boolean)
	local realm = channel.realm
	local source = sourceOf(channel, player.UserId)
	if source then
		return realm.tree.objectOf(source), false
	end
	local added = realm.tree.new("TextSource", player.Name)
	local held = realm.properties.of(added)
	held.UserId, held.CanSend = player.UserId, true
	realm.hierarchy.move(added, channel)
	return realm.tree.objectOf(added), true
end

local function defaultChannels(server: Realm): { Node }
	local service = serviceOf(server)
	if not server.properties.stored(service, "CreateDefaultTextChannels") then
		return {}
	end
	local folder = childOf(server, service, "Folder", "TextChannels")
	return { childOf(server, folder, "TextChannel", "RBXGeneral"), childOf(server, folder, "TextChannel", "RBXSystem") }
end

local hooks = {}

function hooks.starting(realm: Realm)
	if not realm.isClient then
		defaultChannels(realm)
		childOf(realm, serviceOf(realm), "Folder", "TextChatCommands")
		for _, className in { "BubbleChatConfiguration", "ChatInputBarConfiguration", "ChatWindowConfiguration" } do
			childOf(realm, serviceOf(realm), className, className)
		end
	end
end

function hooks.joining(server: Realm, player: Node)
	for _, channel in defaultChannels(server) do
		addUser(channel, server.tree.objectOf(player))
	end
end

function hooks.leaving(server: Realm, player: Node)
	for _, node in server.tree.descendants(serviceOf(server)) do
		local source = if node.className == "TextChannel" then sourceOf(node, player.object.UserId) else nil
		if source then
			server.hierarchy.Destroy(source)
		end
	end
end

local function chat(client: Realm, text: any, given: any)
	local channel = client.nodes[given] or defaultChannels(client.server)[1]
	local own = channel and client.counterpart(channel)
	local status = if own then send(own, text).Status.Name else "the place has no default channel; pass one"
	if status ~= "Success" then
		error(`{(client.player :: Node).name} cannot send this message: {status}`, 0)
	end
end

local methods: Roblox.Methods = {}

function methods.SendAsync(channel: Node, text: any, metadata: string?)
	local message = send(channel, text, metadata)
	channel.realm.experience.travel(2 * channel.realm.experience.latency)
	return message
end

function methods.DisplaySystemMessage(channel: Node, text: string, metadata: string?)
	local message = newMessage(channel, nil, text, metadata, "Success")
	channel.realm.start(show, channel, message)
	return message
end

function methods.AddUserAsync(channel: Node, userId: number): ...any
	channel.realm.experience.travel(0)
	local player = channel.realm.game:GetService("Players"):GetPlayerByUserId(userId)
	if player == nil then
		return nil, false
	end
	return addUser(channel, player)
end

return function()
	return { hooks = hooks, client = { chat = chat }, channelMethods = methods }
end
