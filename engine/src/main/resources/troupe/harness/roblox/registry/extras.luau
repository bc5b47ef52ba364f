--!strict
-- Avatars, terrain, seats and the player's device. `Registry` in types.luau explains the lists.

return {
	classes = {
		BodyColors = "old_names",
		Chat = "bubbles",
		HapticService = "device",
		Humanoid = "avatars",
		Player = "avatars streaming",
		Players = "avatars",
		Seat = "seats",
		Sound = "old_names",
		Stats = "device",
		Terrain = "terrain",
		TextChatService = "bubbles",
		Tool = "old_names",
		UserGameSettings = "device",
		UserSettings = "device",
		VehicleSeat = "seats",
	},
	world = {},
	server = {},
	client = {},
	hooks = { starting = { "world/seat_watch" } },
}
