--!strict
-- Ranges, and values that change over time.

local Roblox = require("@troupe/roblox/types")

local MAX_KEYPOINTS = 20

return function(realm: Roblox.Realm)
	local datatypes = realm.datatypes
	local float = datatypes.float
	local NumberRange = datatypes.define("NumberRange", { "Min", "Max" }, "%g %g ")
	local NumberKeypoint = datatypes.define("NumberSequenceKeypoint", { "Time", "Value", "Envelope" }, "%g %g %g ")
	local ColorKeypoint = datatypes.define("ColorSequenceKeypoint", { "Time", "Value" })

	function ColorKeypoint.metamethods.__tostring(point: any): string
		return string.format("%g %g %g %g 0 ", point.Time, point.Value.R, point.Value.G, point.Value.B)
	end

	local function newRange(min: any, max: any): any
		local range = { Min = float(min), Max = float(max, min) }
		return if range.Min > range.Max then error("NumberRange: invalid range", 0) else NumberRange.make(range)
	end

	local function newNumberKeypoint(time: any, value: any, envelope: any): any
		return NumberKeypoint.make({ Time = float(time), Value = float(value), Envelope = float(envelope, 0) })
	end

	local function newColorKeypoint(time: any, value: any): any
		local colour = if realm.typeof(value) == "Color3" then value else datatypes.reject(value, "Color3")
		return ColorKeypoint.make({ Time = float(time), Value = colour })
	end

	local function sequenceOf(name: string, Keypoint: Roblox.Datatype, newKeypoint: (any, any) -> any)
		local Sequence = datatypes.define(name, { "Keypoints" })
		function Sequence.metamethods.__tostring(value: any): string
			return string.format(string.rep("%*", #value.Keypoints), table.unpack(value.Keypoints))
		end
		local function new(first: any, last: any): any
			local points = if type(first) == "table"
				then table.clone(first)
				else { newKeypoint(0, first), newKeypoint(1, last or first) }
			if #points < 2 or #points > MAX_KEYPOINTS then
				error(`{name}: requires from 2 to {MAX_KEYPOINTS} keypoints`, 0)
			elseif Keypoint.check(points[1]).Time ~= 0 or Keypoint.check(points[#points]).Time ~= 1 then
				error(`{name} must start at time=0.0 and end at time=1.0`, 0)
			end
			for index = 2, #points do
				if Keypoint.check(points[index]).Time < points[index - 1].Time then
					error(`{name}: all keypoints must be ordered by time`, 0)
				end
			end
			return Sequence.make({ Keypoints = points })
		end
		return { new = new }
	end

	return {
		NumberRange = { new = newRange },
		NumberSequenceKeypoint = { new = newNumberKeypoint },
		ColorSequenceKeypoint = { new = newColorKeypoint },
		NumberSequence = sequenceOf("NumberSequence", NumberKeypoint, newNumberKeypoint :: any),
		ColorSequence = sequenceOf("ColorSequence", ColorKeypoint, newColorKeypoint),
	}
end
