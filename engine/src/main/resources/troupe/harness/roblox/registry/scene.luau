--!strict
-- Space, UI, input and presentation. `Registry` in types.luau explains the lists.

return {
	classes = {
		Attachment = "spatial",
		BasePart = "spatial",
		LogService = "logs",
		Model = "spatial",
		PVInstance = "spatial",
		ScriptContext = "logs",
		Tween = "tweens",
		TweenBase = "tweens",
		TweenService = "tweens",
	},
	world = {},
	server = {},
	client = {},
	hooks = {},
}
