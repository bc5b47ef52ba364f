--!strict
--# selene: allow(undefined_variable)
-- Runs a bundle's blocks in Studio, in Open Cloud or in Gargantuan. `dev.troupe.backend.bundle.BundleOutput` reads
-- what it writes.

local Engine = require("@troupe/engine/types")
local Json = require("@troupe/json")
local Loader = require("@troupe/engine/loader")
local Outlets = require("@troupe/engine/outlets")
local Place = require("@troupe/engine/place")
local Types = require("@troupe/types")

local main = require("@troupe/main")

-- Studio asks whether to stop a script that has run for long without yielding.
local BREATH_SECONDS = 0.05
local SYNC_POLL_SECONDS = 0.05

local ENDS_A_TEST = { pass = true, fail = true, fault = true, done = true }
-- Troupe times each of these from when it hears of it, and blames the last one for a hang or a crash.
local BEGINS_A_WAIT = { block = true, start = true, step = true }
local QUOTES_CODE = { fail = true, fault = true, output = true, lingered = true, crashed = true, broken = true }

-- Gives Rojo until `bundle.syncSeconds` to make the place match the project.
local function settledPlace(bundle: Engine.Bundle): Place.Place
	local deadline = os.clock() + (bundle.syncSeconds or 0)
	local place = Place.read(bundle.place, bundle.mayAdd)
	while place.difference and os.clock() < deadline do
		task.wait(SYNC_POLL_SECONDS)
		place = Place.read(bundle.place)
	end
	return place
end

return function(
	bundle: Engine.Bundle,
	mapped: (string) -> string,
	globals: Types.Globals,
	owner: Engine.Owner
): { string }?
	local outlet = Outlets[bundle.outlet](bundle, owner)
	local breathed, sent = os.clock(), 0
	local closeBlock = function() end

	-- Studio's log may begin with a copy of the script, which must not hold the mark in one piece.
	local mark = table.concat(bundle.mark)

	local function located(value: any): any
		if type(value) == "table" then
			local failure = table.clone(value)
			failure.message, failure.trace = located(value.message), located(value.trace)
			return failure
		end
		return if type(value) == "string" then mapped(value) else value
	end

	local function send(kind: string, ...: any)
		local values = table.pack(...)
		for index = 1, if QUOTES_CODE[kind] then values.n else 0 do
			values[index] = located(values[index])
		end
		local message = Json.message(kind, table.unpack(values, 1, values.n))
		if kind == "output" then
			outlet.write(mark .. message, true)
		else
			-- The number shows whether a line was lost on the way.
			sent += 1
			outlet.write(mark .. sent .. message, false)
		end
		if BEGINS_A_WAIT[kind] and outlet.flush then
			outlet.flush()
		end
	end

	local function breathe()
		if os.clock() - breathed > BREATH_SECONDS and coroutine.isyieldable() then
			if outlet.flush then
				outlet.flush()
			end
			task.wait()
			breathed = os.clock()
		end
	end

	local function runBlock(loader: Loader.Loader, job: Types.Job)
		local isOpen = true
		local cancelThreads = function() end
		function closeBlock()
			isOpen = false
			cancelThreads()
		end
		local backend: Types.Backend = {
			name = bundle.backend,
			emit = function(kind, ...)
				-- A connection that a test left behind may fire during a later block.
				if isOpen then
					send(kind, ...)
					if ENDS_A_TEST[kind] then
						breathe()
					end
				end
			end,
			ask = function(question, ...)
				if question == "onClose" then
					cancelThreads = ...
					return nil
				end
				return loader.ask(question, ...)
			end,
			open = loader.open,
			task = task :: Types.Task,
			deadline = function() end,
			expired = function()
				return nil
			end,
		}
		local ok, problem = xpcall(main :: (...any) -> ...any, debug.traceback, backend, job)
		closeBlock()
		if not ok then
			send("crashed", problem)
		end
	end

	if bundle.outlet == "session" then
		owner.onCancel(function()
			closeBlock()
		end)
	end

	local function runBlocks()
		local place = settledPlace(bundle)
		if place.difference then
			send("stale", place.difference)
			return
		end
		local loader = Loader.new(bundle, place, globals, owner and owner.BinaryInput)
		for index, job in bundle.jobs do
			if index > 1 and outlet.isFull and outlet.isFull() then
				break
			end
			for name, value in (bundle.options or {}) :: Types.Globals do
				job.options[name] = value
			end
			send("block", index)
			runBlock(loader, job)
		end
	end

	-- Studio says nothing of an error that follows the script's first yield.
	local ok, problem = xpcall(runBlocks :: () -> ...any, debug.traceback)
	if not ok then
		send("broken", problem)
	end
	send("end")
	return outlet.close and outlet.close()
end
