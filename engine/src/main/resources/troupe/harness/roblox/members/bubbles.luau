--!strict
-- Chat bubbles. Nothing is drawn, so a bubble is at most an event.

local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local chat: Roblox.Methods, textChat: Roblox.Methods = {}, {}

	local function said(speaker: any, text: any): string
		return if realm.tree.nodes[speaker]
			then Arguments.text(text, 2)
			else realm.datatypes.reject(speaker, "Instance")
	end

	function chat.Chat(node: Node, speaker: any, text: any, colour: any)
		realm.tree.broadcast(node, "Chatted", speaker, said(speaker, text), colour or realm.globals.Enum.ChatColor.Blue)
	end
	function chat.SetBubbleChatSettings() end

	function textChat.DisplayBubble(_: Node, speaker: any, text: any)
		said(speaker, text)
	end

	return { Chat = { methods = chat }, TextChatService = { methods = textChat } }
end
