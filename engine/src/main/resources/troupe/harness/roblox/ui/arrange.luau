--!strict
-- The arithmetic of lists and grids. Each runs along X and wraps along Y, so a caller swaps the axes of a vertical one.

-- `grow` and `shrink` are its shares of a line's spare room. `align` is the name of an Enum.ItemLineAlignment.
export type Item = { size: vector, offset: vector, grow: number, shrink: number, align: string }

export type List = {
	room: vector,
	gap: number,
	-- Where the content sits in the room, from 0 to 1 on each axis.
	align: vector,
	wraps: boolean,
	-- The names of the Enum.UIFlexAlignment along the lines and across them.
	flex: string,
	crossFlex: string,
}

export type Grid = { room: vector, cell: vector, gap: vector, align: vector, maxCells: number }

local create = vector.create

-- Rounding must not push an item that just fits onto the next line.
local SLACK = 0.01
local LINE_ALIGNMENTS: { [string]: number } = { Start = 0, Center = 0.5, End = 1, Stretch = 0 }

-- The room before the first of some things, and the extra room between them.
local function spread(flex: string, spare: number, count: number, align: number): (number, number)
	if spare > 0 and flex == "SpaceBetween" and count > 1 then
		return 0, spare / (count - 1)
	elseif spare > 0 and flex == "SpaceAround" then
		return spare / count / 2, spare / count
	elseif spare > 0 and flex == "SpaceEvenly" then
		return spare / (count + 1), spare / (count + 1)
	end
	return spare * align, 0
end

type Line = { items: { Item }, length: number, thickness: number }

local function linesOf(items: { Item }, list: List): { Line }
	local lines: { Line } = {}
	for _, item in items do
		local line = lines[#lines]
		if line == nil or (list.wraps and line.length + list.gap + item.size.x > list.room.x + SLACK) then
			line = { items = {}, length = -list.gap, thickness = 0 }
			table.insert(lines, line)
		end
		table.insert(line.items, item)
		line.length += list.gap + item.size.x
		line.thickness = math.max(line.thickness, item.size.y)
	end
	return lines
end

local function flex(line: Line, list: List)
	local spare, shares, total = list.room.x - line.length, {}, 0
	for index, item in line.items do
		local share = if spare > 0 then item.grow else item.shrink
		share = if share == 0 and list.flex == "Fill" then 1 else share
		shares[index] = if spare > 0 then share else share * item.size.x
		total += shares[index]
	end
	if total > 0 then
		for index, item in line.items do
			item.size = create(math.max(item.size.x + spare * shares[index] / total, 0), item.size.y, 0)
		end
		line.length = list.room.x
	end
end

local Arrange = {}

-- Sets each item's offset, and the size of those that flex. Gives the size of the content.
function Arrange.list(items: { Item }, list: List): vector
	local lines, length, thickness = linesOf(items, list), 0, -list.gap
	if #lines == 0 then
		return vector.zero
	end
	for _, line in lines do
		flex(line, list)
		length, thickness = math.max(length, line.length), thickness + list.gap + line.thickness
	end
	local isFilled = list.crossFlex == "Fill"
	local extra = if isFilled then math.max(list.room.y - thickness, 0) else 0
	local y, lineGap = spread(list.crossFlex, list.room.y - thickness - extra, #lines, list.align.y)
	for _, line in lines do
		local x, itemGap = spread(list.flex, list.room.x - line.length, #line.items, list.align.x)
		local across = line.thickness + extra / #lines
		for _, item in line.items do
			if item.align == "Stretch" or (isFilled and item.align == "Automatic") then
				item.size = create(item.size.x, across, 0)
			end
			item.offset = create(x, y + (across - item.size.y) * (LINE_ALIGNMENTS[item.align] or list.align.y), 0)
			x += item.size.x + list.gap + itemGap
		end
		y += across + list.gap + lineGap
	end
	return create(length, thickness + extra, 0)
end

-- Gives each cell's offset, the size of the content, and the number of columns and rows.
-- `corner` is 1 on each axis along which the cells run backwards.
function Arrange.grid(count: number, grid: Grid, corner: vector): ({ vector }, vector, vector)
	if count == 0 then
		return {}, vector.zero, vector.zero
	end
	local step = grid.cell + grid.gap
	local fitting = if step.x > 0 then (grid.room.x + grid.gap.x + SLACK) // step.x else count
	local columns = math.clamp(fitting, 1, if grid.maxCells > 0 then math.min(grid.maxCells, count) else count)
	local counts = create(columns, math.ceil(count / columns), 0)
	local content, offsets = counts * step - grid.gap, {}
	for index = 1, count do
		local place = create((index - 1) % columns, (index - 1) // columns, 0)
		place += (counts - vector.one - place * 2) * corner
		offsets[index] = (grid.room - content) * grid.align + place * step
	end
	return offsets, content, counts
end

return Arrange
