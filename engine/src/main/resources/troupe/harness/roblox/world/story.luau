--!strict
-- Words what has happened in a world, for the report of a failure.

local Roblox = require("@troupe/roblox/types")

export type Story = { lines: { string }, faults: { string } }

local MAX_LINES = 40

return function(experience: Roblox.Experience): Story
	local latest, times = {}, {}
	for _, entry in experience.story do
		local last = latest[#latest]
		if last and last.text == entry.text then
			times[last] = (times[last] or 1) + 1
		else
			table.insert(latest, entry)
		end
	end
	-- The faults that are left after shrinking explain the failure, however long ago they were.
	local faults: { Roblox.StoryEntry } = if #experience.faults == #experience.firstFaults
		then experience.firstFaults
		else {}
	local first = if #latest > MAX_LINES then #latest - MAX_LINES + #faults + 2 else 1
	local lines = {}
	local function tell(entry: Roblox.StoryEntry)
		local mark = if entry.kind == "fault" then "FAULT " else ""
		local often = if times[entry] then ` ({times[entry]} times)` else ""
		table.insert(lines, string.format("%6.2fs  %s%s%s", entry.at, mark, entry.text, often))
	end
	if latest[first] and latest[first].serial > 1 then
		for _, entry in faults do
			if entry.serial < latest[first].serial then
				tell(entry)
			end
		end
		table.insert(lines, "      …")
	end
	for index = first, #latest do
		tell(latest[index])
	end
	return { lines = lines, faults = table.clone(experience.faults) }
end
