--!strict
-- Studio's own services. No script is open in an editor, so each has only its Source, and no plugin started the test.

local Roblox = require("@troupe/roblox/types")

return function(_: Roblox.Realm): Roblox.MembersByClass
	local methods: Roblox.Methods = {}

	function methods.GetEditorSource(_: Roblox.Node, container: any): string
		return container.Source
	end

	function methods.UpdateSourceAsync(_: Roblox.Node, container: any, update: (string) -> string?)
		container.Source = update(container.Source) or container.Source
	end

	local function nothing(_: Roblox.Node): any
		return nil
	end

	return {
		-- Nothing can undo here, so its waypoints need no keeping.
		ChangeHistoryService = {
			methods = { SetWaypoint = nothing, ResetWaypoints = nothing, SetEnabled = nothing } :: Roblox.Methods,
		},
		ScriptEditorService = { methods = methods },
		StudioTestService = { methods = { GetTestArgs = nothing } :: Roblox.Methods },
	}
end
