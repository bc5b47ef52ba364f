--!strict
-- A Humanoid's states. A jump only passes through its states, since nothing falls here.

local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type States = { current: string, disabled: { [string]: boolean }, timer: thread? }

-- The states that end by themselves: the next one, and after how many seconds.
local PASSING: { [string]: { next: string, seconds: number } } = {
	Freefall = { next = "Landed", seconds = 0.5 },
	GettingUp = { next = "Running", seconds = 0 },
	Jumping = { next = "Freefall", seconds = 0 },
	Landed = { next = "Running", seconds = 0 },
}
-- The events that fire with true as a state begins, and with false as it ends.
local EVENTS: { [string]: string } = {
	FallingDown = "FallingDown",
	Freefall = "FreeFalling",
	GettingUp = "GettingUp",
	Jumping = "Jumping",
	PlatformStanding = "PlatformStanding",
	Ragdoll = "Ragdoll",
}

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local tree, properties, Enum = realm.tree, realm.properties, realm.globals.Enum
	local stored, store = properties.stored, properties.store
	local methods: Roblox.Methods, setters: Roblox.Setters = {}, {}

	local function statesOf(humanoid: any): States
		humanoid.states = humanoid.states or { current = "Running", disabled = {} }
		return humanoid.states
	end

	local function nameOf(state: any): string
		return (realm.enums.itemOf("HumanoidStateType", state) or realm.datatypes.reject(
			state,
			"Enum.HumanoidStateType"
		)).Name
	end

	local function enter(humanoid: Node, name: string, isReported: boolean?)
		local states, upkeep = statesOf(humanoid), realm.use("upkeep")
		local old, passing = states.current, PASSING[name]
		if old == name or states.disabled[name] or stored(humanoid, "Health") <= 0 then
			return
		end
		upkeep.cancel(states.timer)
		states.current = name
		states.timer = if passing and not isReported
			then upkeep.after(passing.seconds, enter, humanoid, passing.next)
			else nil
		-- A client is in charge of its own character's states.
		if
			realm.link
			and humanoid.source
			and tree.objectOf(realm.localPlayer).Character == tree.objectOf(humanoid.parent)
		then
			realm.link.toServer(realm.server.use("members/humanoid_states").enter, humanoid.source, name, true)
		end
		if old == "Jumping" then
			store(humanoid, "Jump", false)
		end
		tree.fire(humanoid, EVENTS[old] or "", false)
		tree.fire(humanoid, "StateChanged", Enum.HumanoidStateType[old], Enum.HumanoidStateType[name])
		tree.fire(humanoid, EVENTS[name] or "", true)
	end

	function methods.GetState(humanoid: Node)
		return Enum.HumanoidStateType[if stored(humanoid, "Health") <= 0
			then "Dead"
			elseif stored(humanoid, "Sit") then "Seated"
			else statesOf(humanoid).current]
	end
	function methods.ChangeState(humanoid: Node, state: any)
		if nameOf(state) == "Dead" then
			humanoid.object.Health = 0
		else
			enter(humanoid, nameOf(state))
		end
	end
	function methods.GetStateEnabled(humanoid: Node, state: any)
		return not statesOf(humanoid).disabled[nameOf(state)]
	end
	function methods.SetStateEnabled(humanoid: Node, state: any, isEnabled: boolean)
		statesOf(humanoid).disabled[nameOf(state)] = not isEnabled
		tree.fire(humanoid, "StateEnabledChanged", Enum.HumanoidStateType[nameOf(state)], isEnabled)
	end

	function setters.Jump(humanoid: Node, isJumping: any)
		local states = statesOf(humanoid)
		local power = stored(humanoid, if stored(humanoid, "UseJumpPower") then "JumpPower" else "JumpHeight")
		local jumps = isJumping and states.current == "Running" and power > 0 and not states.disabled.Jumping
		store(humanoid, "Jump", jumps)
		if jumps then
			store(humanoid, "Sit", false)
			enter(humanoid, "Jumping")
		end
	end

	return { Humanoid = { methods = methods, setters = setters }, enter = enter :: any }
end
