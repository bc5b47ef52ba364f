--!strict
-- The tree, scripts, players and remotes. `Registry` in types.luau explains the lists.

local CHAT, CONTROL = "world/chat", "world/control"

return {
	classes = {
		BindableEvent = "bindables",
		BindableFunction = "bindables",
		CollectionService = "collection_service",
		DataModel = "data_model",
		Debris = "services",
		Humanoid = "humanoid tools",
		Instance = "instance",
		Player = "players",
		Players = "players",
		RemoteEvent = "remotes",
		RemoteFunction = "remotes",
		RunService = "run_service",
		SharedTableRegistry = "shared_table_registry",
		Team = "players",
		Teams = "players",
		TextChannel = "text_channel",
		Tool = "tools",
		UnreliableRemoteEvent = "remotes",
		Workspace = "services",
	},
	world = { expectError = CONTROL, random = CONTROL, servers = CONTROL, settle = CONTROL, startServer = CONTROL },
	server = { clients = CONTROL, crash = CONTROL, join = CONTROL, require = CONTROL, shutdown = CONTROL },
	client = {
		chat = CHAT,
		equip = CONTROL,
		leave = CONTROL,
		require = CONTROL,
		reset = CONTROL,
		unequip = CONTROL,
		useTool = CONTROL,
	},
	hooks = { starting = { CHAT }, joining = { CHAT }, leaving = { CHAT } },
}
