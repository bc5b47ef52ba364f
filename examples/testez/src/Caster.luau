--!strict
--# selene: allow(undefined_variable)
-- Casts spells, each of which then has to cool down.

local spells = require(script.Parent.spells)

local Caster = {}

function Caster.new()
	local ready = Instance.new("BindableEvent")
	local cooling: { [string]: boolean } = {}
	local caster = { Ready = ready.Event }

	function caster.cast(name: string): boolean
		local spell = spells[name] or error(`there is no spell named {name}`)
		if cooling[name] then
			return false
		end
		cooling[name] = true
		task.delay(spell.cooldown, function()
			cooling[name] = nil
			ready:Fire(name)
		end)
		return true
	end

	return caster
end

return Caster
