--!strict
-- Roblox's own interface, which here only remembers how scripts have set it.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node

-- What GetCore gives at first.
local SETTINGS: { [string]: boolean } = {
	AvatarContextMenuEnabled = false,
	BadgesNotificationsActive = true,
	ChatActive = true,
	ChatBarDisabled = false,
	DevConsoleVisible = false,
	PointsNotificationsActive = true,
}
local COMMANDS = string.split(
	"AddAvatarContextMenuOption AvatarContextMenuTarget AvatarContextMenuTheme ChatMakeSystemMessage ChatWindowPosition "
		.. "ChatWindowSize CoreGuiChatConnections PromptBlockPlayer PromptSendFriendRequest PromptUnblockPlayer PromptUnfriend "
		.. "RemoveAvatarContextMenuOption ResetButtonCallback SendNotification TopbarEnabled",
	" "
)
-- The pixels that Roblox's buttons take at the left of the top bar.
local MENU_WIDTH = 164

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local globals = realm.globals
	local settings: Roblox.Fields, hidden: { [any]: boolean } = table.clone(SETTINGS), {}
	local starterGui: Roblox.Methods, service: Roblox.Methods, getters: Roblox.Getters = {}, {}, {}

	local function typesIn(given: any): { any }
		local item = realm.enums.itemOf("CoreGuiType", given) or realm.datatypes.reject(given, "Enum.CoreGuiType")
		return if item.Name == "All" then globals.Enum.CoreGuiType:GetEnumItems() else { item }
	end

	function starterGui.SetCoreGuiEnabled(_: Node, kind: any, isEnabled: boolean)
		for _, item in typesIn(kind) do
			hidden[item] = not isEnabled and item.Name ~= "All"
		end
	end
	function starterGui.GetCoreGuiEnabled(_: Node, kind: any)
		for _, item in typesIn(kind) do
			if hidden[item] then
				return false
			end
		end
		return true
	end

	function starterGui.SetCore(_: Node, name: string, value: any)
		if SETTINGS[name] ~= nil then
			settings[name] = value
		elseif not table.find(COMMANDS, name) then
			error(`SetCore: {name} has not been registered by the CoreScripts`, 0)
		end
	end
	function starterGui.GetCore(_: Node, name: string)
		return if SETTINGS[name] == nil then realm.refuse("StarterGui:GetCore") else settings[name]
	end

	function service.GetGuiInset()
		local screen = realm.use("ui/screen")
		return screen.wrap(screen.inset), globals.Vector2.zero
	end
	function getters.TopbarInset(): any
		local screen = realm.use("ui/screen")
		return globals.Rect.new(MENU_WIDTH, 0, screen.size.x, screen.inset.y)
	end
	local function no(): any
		return false
	end
	service.IsTenFootInterface, getters.MenuIsOpen, getters.ReducedMotionEnabled = no, no, no

	for name, initial in { EmotesMenuOpen = false, GameplayPausedNotificationEnabled = true, InspectMenuEnabled = true } do
		local value = initial
		service[`Get{name}`] = function()
			return value
		end
		service[`Set{name}`] = function(_: Node, given: boolean)
			value = given
		end
	end

	local function setSelection(node: Node, object: any)
		local tree, old = realm.tree, realm.properties.stored(node, "SelectedObject")
		realm.properties.store(node, "SelectedObject", object)
		if old and old ~= object then
			tree.fire(tree.nodes[old], "SelectionLost")
		end
		if object and old ~= object then
			tree.fire(tree.nodes[object], "SelectionGained")
		end
	end

	local function removeLoadingScreen() end

	return {
		GuiService = { methods = service, getters = getters, setters = { SelectedObject = setSelection } },
		ReplicatedFirst = { methods = { RemoveDefaultLoadingScreen = removeLoadingScreen } :: Roblox.Methods },
		StarterGui = { methods = starterGui },
	}
end
