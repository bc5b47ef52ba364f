--!strict
-- The arithmetic of a CFrame: a position `p`, and the columns `x`, `y` and `z` of its rotation.

export type Frame = { p: vector, x: vector, y: vector, z: vector }

local X, Y, Z = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)
local LETTER_X, LETTER_Y = string.byte("X"), string.byte("Y")
local COLUMNS: { [string]: string } = { X = "x", Y = "y", Z = "z" }
-- A sine this near 1 leaves two of the three Euler angles about one axis.
local GIMBAL_LOCK = 0.9999999
local PARALLEL = 1e-6

local Rotation = { identity = table.freeze({ p = vector.zero, x = X, y = Y, z = Z }) :: Frame }

function Rotation.at(frame: Frame, position: vector): Frame
	return { p = position, x = frame.x, y = frame.y, z = frame.z }
end

function Rotation.turn(frame: Frame, direction: vector): vector
	return frame.x * direction.x + frame.y * direction.y + frame.z * direction.z
end

function Rotation.turnBack(frame: Frame, direction: vector): vector
	return vector.create(vector.dot(frame.x, direction), vector.dot(frame.y, direction), vector.dot(frame.z, direction))
end

function Rotation.compose(a: Frame, b: Frame): Frame
	local turn = Rotation.turn
	return { p = turn(a, b.p) + a.p, x = turn(a, b.x), y = turn(a, b.y), z = turn(a, b.z) }
end

function Rotation.inverse(frame: Frame): Frame
	local back = Rotation.turnBack
	return { p = vector.zero - back(frame, frame.p), x = back(frame, X), y = back(frame, Y), z = back(frame, Z) }
end

local function turnedAbout(unit: vector, cosine: number, sine: number, basis: vector): vector
	local along = unit * vector.dot(unit, basis)
	return along + (basis - along) * cosine + vector.cross(unit, basis) * sine
end

function Rotation.fromAxisAngle(axis: vector, angle: number): Frame
	local unit, cosine, sine = vector.normalize(axis), math.cos(angle), math.sin(angle)
	return {
		p = vector.zero,
		x = turnedAbout(unit, cosine, sine, X),
		y = turnedAbout(unit, cosine, sine, Y),
		z = turnedAbout(unit, cosine, sine, Z),
	}
end

function Rotation.fromQuaternion(x: number, y: number, z: number, w: number): Frame
	local s = 2 / (x * x + y * y + z * z + w * w)
	return {
		p = vector.zero,
		x = vector.create(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)),
		y = vector.create(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)),
		z = vector.create(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)),
	}
end

-- The angle is from 0 to pi.
function Rotation.toAxisAngle(frame: Frame): (vector, number)
	local x, y, z = frame.x, frame.y, frame.z
	local skew, trace = vector.create(y.z - z.y, z.x - x.z, x.y - y.x), x.x + y.y + z.z
	local angle = math.atan2(vector.magnitude(skew), trace - 1)
	if trace > 0 then
		return if angle == 0 then X else vector.normalize(skew), angle
	end
	-- Near half a turn the skew vanishes, and the symmetric part gives the axis.
	local basis = if x.x >= y.y and x.x >= z.z then X elseif y.y >= z.z then Y else Z
	local axis = vector.normalize(Rotation.turn(frame, basis) + Rotation.turnBack(frame, basis) - basis * (trace - 1))
	return if vector.dot(axis, skew) < 0 then -axis else axis, angle
end

-- `order` is such as "YXZ", outermost first.
function Rotation.fromEuler(x: number, y: number, z: number, order: string): Frame
	local right, up, back = X, Y, Z
	for index = 1, #order do
		local letter = string.byte(order, index)
		local axis = if letter == LETTER_X then X elseif letter == LETTER_Y then Y else Z
		local angle = if letter == LETTER_X then x elseif letter == LETTER_Y then y else z
		local cosine, sine = math.cos(angle), math.sin(angle)
		local a, b, c =
			turnedAbout(axis, cosine, sine, X), turnedAbout(axis, cosine, sine, Y), turnedAbout(axis, cosine, sine, Z)
		right, up, back =
			right * a.x + up * a.y + back * a.z,
			right * b.x + up * b.y + back * b.z,
			right * c.x + up * c.y + back * c.z
	end
	return { p = vector.zero, x = right, y = up, z = back }
end

function Rotation.toEuler(frame: Frame, order: string): (number, number, number)
	local i, j, k = string.match(order, "(.)(.)(.)")
	local sign, angles = if string.find("XYZXY", order) then 1 else -1, {}
	local function entry(row: any, column: any): number
		return (frame :: any)[COLUMNS[column]][row]
	end
	local sine = sign * entry(i, k)
	angles[j] = math.atan2(sine, math.sqrt(entry(i, i) ^ 2 + entry(i, j) ^ 2))
	if math.abs(sine) < GIMBAL_LOCK then
		angles[i] = math.atan2(-sign * entry(j, k), entry(k, k))
		angles[k] = math.atan2(-sign * entry(i, j), entry(i, i))
	else
		angles[i], angles[k] = math.atan2(sign * entry(k, j), entry(j, j)), 0
	end
	return vector.create(angles.X, 0, 0).x, vector.create(angles.Y, 0, 0).x, vector.create(angles.Z, 0, 0).x
end

function Rotation.lookAlong(position: vector, direction: vector, up: vector?): Frame
	local back = vector.normalize(vector.zero - direction)
	local side = vector.cross(up or Y, back)
	local right = if vector.magnitude(side) < PARALLEL then X else vector.normalize(side)
	return { p = position, x = right, y = vector.cross(back, right), z = back }
end

function Rotation.between(from: vector, to: vector): Frame
	local axis = vector.cross(vector.normalize(from), vector.normalize(to))
	if vector.magnitude(axis) < PARALLEL then
		axis = vector.cross(from, if math.abs(from.x) < math.abs(from.y) then X else Y)
	end
	return Rotation.fromAxisAngle(axis, vector.angle(from, to))
end

function Rotation.lerp(from: Frame, to: Frame, alpha: number): Frame
	if alpha == 0 or alpha == 1 then
		return if alpha == 0 then from else to
	end
	local axis, angle = Rotation.toAxisAngle(Rotation.compose(Rotation.inverse(from), to))
	local turned = Rotation.compose(from, Rotation.fromAxisAngle(axis, angle * alpha))
	return Rotation.at(turned, from.p + (to.p - from.p) * alpha)
end

function Rotation.orthonormalize(frame: Frame): Frame
	local x = vector.normalize(frame.x)
	local y = vector.normalize(frame.y - x * vector.dot(x, frame.y))
	return { p = frame.p, x = x, y = y, z = vector.cross(x, y) }
end

return Rotation
