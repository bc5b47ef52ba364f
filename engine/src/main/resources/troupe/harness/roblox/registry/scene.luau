--!strict
-- Space, UI, input and presentation. `Registry` in types.luau explains the lists.

return {
	classes = {
		Attachment = "spatial",
		BasePart = "spatial physics",
		Humanoid = "locomotion physics",
		JointInstance = "physics",
		LogService = "logs",
		Model = "models physics",
		PVInstance = "models",
		Path = "locomotion",
		PathfindingService = "locomotion",
		PhysicsService = "collision_groups",
		RigidConstraint = "physics",
		ScriptContext = "logs",
		StringValue = "string_value",
		Tween = "tweens",
		TweenBase = "tweens",
		TweenService = "tweens",
		WeldConstraint = "physics",
		WorldRoot = "world_root collision_groups",
	},
	world = {},
	server = {},
	client = {},
	hooks = {},
}
