--!strict
-- The tree, scripts, players and remotes. `Registry` in types.luau explains the lists.

return {
	classes = {
		BindableEvent = "bindables",
		BindableFunction = "bindables",
		CollectionService = "collection_service",
		DataModel = "data_model",
		Debris = "services",
		Humanoid = "humanoid",
		Instance = "instance",
		Players = "services",
		RemoteEvent = "services",
		RunService = "run_service",
		UnreliableRemoteEvent = "services",
		Workspace = "services",
	},
	world = {},
	server = {},
	client = {},
	hooks = {},
}
