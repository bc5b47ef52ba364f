--!strict
-- Roblox's back end: stored data, messages, purchases, teleports and HTTP. `Registry` in types.luau explains the lists.

return {
	classes = {
		DataStoreService = "stores",
		HttpService = "http_service",
		MemoryStoreService = "stores",
	},
	world = {},
	server = {},
	client = {},
	hooks = {},
}
