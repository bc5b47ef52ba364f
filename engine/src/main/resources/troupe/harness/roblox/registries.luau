--!strict
-- Every list of what the host implements. Where two give the same member, the earlier one wins.

local Roblox = require("@troupe/roblox/types")

return {
	require("@troupe/roblox/registry/core"),
	require("@troupe/roblox/registry/back_end"),
	require("@troupe/roblox/registry/scene"),
	require("@troupe/roblox/registry/extras"),
} :: { Roblox.Registry }
