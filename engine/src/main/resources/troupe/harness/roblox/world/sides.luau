--!strict
-- What only a server has or may do, and what only a client may. Members are listed by the class that declares them.

local function setOf(names: string): { [string]: boolean }
	local set = {}
	for name in string.gmatch(names, "%S+") do
		set[name] = true
	end
	return set
end

return {
	serverOnlyContainers = setOf("ServerScriptService ServerStorage"),
	-- Calling one of these methods, or connecting to one of these events, raises on the other side.
	clientOnly = setOf([[
		ContextActionService.BindAction ContextActionService.BindActionAtPriority ContextActionService.UnbindAction
		RemoteEvent.OnClientEvent UnreliableRemoteEvent.OnClientEvent
		RunService.BindToRenderStep RunService.PreRender RunService.RenderStepped
		StarterGui.GetCore StarterGui.SetCore StarterGui.SetCoreGuiEnabled
		TextChannel.DisplaySystemMessage TextChannel.SendAsync
	]]),
	serverOnly = setOf([[
		BasePart.GetNetworkOwner BasePart.SetNetworkOwner BasePart.SetNetworkOwnershipAuto
		DataModel.BindToClose Player.LoadCharacter Player.LoadCharacterAsync
		RemoteEvent.OnServerEvent UnreliableRemoteEvent.OnServerEvent TextChannel.AddUserAsync
	]]),
}
