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
		Chat.SetBubbleChatSettings
		ContextActionService.BindAction ContextActionService.BindActionAtPriority ContextActionService.UnbindAction
		RemoteEvent.OnClientEvent UnreliableRemoteEvent.OnClientEvent
		RunService.BindToRenderStep RunService.PreRender RunService.RenderStepped
		StarterGui.GetCore StarterGui.SetCore StarterGui.SetCoreGuiEnabled
		ExperienceNotificationService.CanPromptOptInAsync ExperienceNotificationService.PromptOptIn
		TextChannel.DisplaySystemMessage TextChannel.SendAsync TextChatService.DisplayBubble
	]]),
	-- Assigning one of these properties or callbacks raises on the other side.
	setByClient = setOf("RemoteFunction.OnClientInvoke"),
	setByServer = setOf([[
		MarketplaceService.ProcessReceipt RemoteFunction.OnServerInvoke
		Player.DevComputerCameraMode Player.DevComputerMovementMode Player.DevTouchCameraMode Player.DevTouchMovementMode
	]]),
	-- No script of a game can read or assign the first of these, or assign the second.
	hidden = setOf([[
		Model.LevelOfDetail ModuleScript.Source Script.Source
		MaterialVariant.ColorMap MaterialVariant.MetalnessMap MaterialVariant.NormalMap MaterialVariant.RoughnessMap
		SurfaceAppearance.ColorMap SurfaceAppearance.MetalnessMap SurfaceAppearance.NormalMap SurfaceAppearance.RoughnessMap
	]]),
	fixed = setOf([[
		BaseScript.RunContext Chat.LoadDefaultChat HttpService.HttpEnabled Humanoid.CollisionType
		Lighting.LightingStyle Lighting.PrioritizeLightingQuality MaterialVariant.BaseMaterial
		MeshPart.MeshContent MeshPart.MeshId MeshPart.RenderFidelity PartOperation.RenderFidelity PartOperation.SmoothingAngle
		TextChatService.ChatVersion TextChatService.CreateDefaultCommands TextChatService.CreateDefaultTextChannels
		TriangleMeshPart.CollisionFidelity Workspace.FallenPartsDestroyHeight Workspace.FilteringEnabled Workspace.StreamingEnabled
	]]),
	serverOnly = setOf([[
		BasePart.GetNetworkOwner BasePart.SetNetworkOwner BasePart.SetNetworkOwnershipAuto
		DataModel.BindToClose Player.LoadCharacter Player.LoadCharacterAsync
		Player.LoadCharacterWithHumanoidDescription Player.LoadCharacterWithHumanoidDescriptionAsync
		InsertService.LoadAsset InsertService.LoadAssetVersion Player.IsVerified
		RemoteEvent.OnServerEvent UnreliableRemoteEvent.OnServerEvent TextChannel.AddUserAsync
	]]),
}
