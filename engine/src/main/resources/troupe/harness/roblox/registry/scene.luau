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
		StringValue = "string_value",
		Tween = "tweens",
		TweenBase = "tweens",
		TweenService = "tweens",
	},
	world = {},
	server = {},
	client = {},
	hooks = {},
}
