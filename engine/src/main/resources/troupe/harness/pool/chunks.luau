--!strict
-- The project's modules in this process. Each is compiled once, and calling its chunk again gives a
-- fresh module.

local Globals = require("@troupe/pool/globals")
local Locals = require("@troupe/pool/locals")
local Pool = require("@troupe/pool/types")
local Types = require("@troupe/types")

-- Native code takes about this long to generate for a byte of source. A process spends its first
-- allowance on modules with loops, and then a share of the time of each block that is not brief.
local SECONDS_PER_BYTE = 0.4e-6
local FIRST_ALLOWANCE_SECONDS = 0.02
local SHARE = 0.2
local BRIEF_SECONDS = 0.005

-- A loaded chunk keeps alive much of the first block that called it, so one that this many blocks
-- have done without is dropped. Loading its bytecode again is cheap.
local KEPT_FOR_BLOCKS = 8

export type Module = {
	source: string,
	writes: boolean,
	loops: boolean,
	reflects: boolean,
	globals: string,
	bytecode: any,
	-- Loaded while the process's globals were clean, so what it remembers of them suits any block.
	shared: Pool.Chunk?,
	isNative: boolean,
	private: Pool.Chunk?,
	lastBlock: number,
	-- The same module with `names` as locals, chosen when the hosts had supplied `namesKnown` names.
	wrapped: { module: Module, names: { string }, namesKnown: number }?,
}

local function byteOf(character: string): string
	return string.char(utf8.codepoint(character))
end

local function sourceOf(file: Pool.File): string
	local source = file.text
	if utf8.len(source) ~= #source then
		source = string.gsub(source, "[\194\195].", byteOf)
	end
	return if string.sub(source, 1, 2) == "#!" then "--" .. source else source
end

local function newModule(source: string, facts: Pool.File | Module): Module
	return {
		source = source,
		writes = facts.writes,
		loops = facts.loops,
		reflects = facts.reflects,
		globals = facts.globals,
		isNative = false,
		lastBlock = 0,
	}
end

local Chunks = {}

function Chunks.new(runtime: Pool.Runtime, globals: Globals.Globals, modules: { [string]: Module })
	local chunks = {}
	local block = 0
	local hostNames: { [string]: boolean }, namesKnown = { _G = true }, 1
	local allowance, preparing = FIRST_ALLOWANCE_SECONDS, 0
	local optimise, generate, mayBeDirty, reflected = true, true, false, false

	local function bytecodeOf(id: string, module: Module): any
		if module.bytecode == nil then
			local began = os.clock()
			local ok, result = pcall(runtime.compile, module.source)
			preparing += os.clock() - began
			if not ok then
				local complaint = string.match(tostring(result), "%d+: [^\n]*")
				error(`{id}:{complaint or " " .. tostring(result)}`, 0)
			end
			module.bytecode = result
		end
		return module.bytecode
	end

	local function earnsNativeCode(module: Module): boolean
		local cost = #module.source * SECONDS_PER_BYTE
		if generate and cost + (if module.loops then 0 else FIRST_ALLOWANCE_SECONDS) <= allowance then
			allowance, preparing = allowance - cost, preparing + cost
			return true
		end
		return false
	end

	function chunks.add(files: { [string]: Pool.File })
		for id, file in files do
			modules[id] = newModule(sourceOf(file), file)
		end
	end

	-- The module's function, over `own` globals.
	function chunks.private(id: string, own: Types.Globals): Pool.Chunk
		local module = modules[id]
		module.lastBlock = block
		mayBeDirty, reflected = mayBeDirty or module.reflects, reflected or module.reflects
		-- Lute has no `setfenv`.
		module.private = if optimise
				and module.private
				and setfenv
			then setfenv(module.private, own)
			else runtime.load(bytecodeOf(id, module), "@" .. id, own)
		return module.private :: Pool.Chunk
	end

	local function loadShared(id: string, module: Module): any
		module.lastBlock = block
		-- A chunk remembers the globals that it found when it was loaded.
		if not optimise or (mayBeDirty and not globals.areClean()) then
			return runtime.load(bytecodeOf(id, module), "@" .. id, nil, module.loops and earnsNativeCode(module))
		end
		local upgrade = not module.isNative and earnsNativeCode(module)
		if upgrade or module.shared == nil then
			module.shared = runtime.load(bytecodeOf(id, module), "@" .. id, nil, upgrade)
			module.isNative = upgrade
		end
		return module.shared
	end

	-- The module's function, over the process's globals.
	function chunks.shared(id: string): Pool.Chunk
		local module = modules[id]
		if module.writes then
			if runtime.assigned == nil then
				return chunks.private(id, globals.with({}))
			end
			mayBeDirty, reflected = true, reflected or module.reflects
		end
		return loadShared(id, module)
	end

	-- Notes the globals that a host adds or replaces.
	function chunks.supplied(additions: Types.Globals)
		for name in additions do
			namesKnown += if hostNames[name] then 0 else 1
			hostNames[name] = true
		end
	end

	-- Like `private`, and faster, for a block in which nothing needs to reach into a module's globals.
	function chunks.withLocals(id: string, own: Types.Globals): Pool.Chunk
		local module = modules[id]
		if module.writes or not optimise then
			return chunks.private(id, own)
		end
		local wrapped = module.wrapped
		if wrapped == nil or wrapped.namesKnown ~= namesKnown then
			local names = Locals.mentioned(module.globals, hostNames)
			local inner = newModule(Locals.wrap(module.source, names), module)
			module.wrapped = { module = inner, names = names, namesKnown = namesKnown }
			-- A function that is at Luau's limit on upvalues has no room for more.
			module.writes = not pcall(bytecodeOf, id, inner)
			return chunks.withLocals(id, own)
		end
		return loadShared(id, wrapped.module)(Locals.valuesOf(wrapped.names, own))
	end

	local function release(module: Module)
		local isUnused = block - module.lastBlock >= KEPT_FOR_BLOCKS
		-- Luau makes a function without upvalues once for each chunk, so `setfenv` on it would last.
		if reflected or (isUnused and not module.isNative) then
			module.shared, module.isNative = nil, false
		end
		module.private = if isUnused then nil else module.private
		if module.wrapped then
			release(module.wrapped.module)
		end
	end

	function chunks.begin(order: Pool.Order)
		block += 1
		optimise, generate = order.optimise, order.optimise and order.native
		allowance = math.max(allowance, order.expectedSeconds * SHARE)
	end

	function chunks.finish(seconds: number)
		allowance += if seconds - preparing > BRIEF_SECONDS then (seconds - preparing) * SHARE else 0
		if reflected or block % KEPT_FOR_BLOCKS == 0 then
			for _, module in modules do
				release(module)
			end
		end
		mayBeDirty, reflected, preparing = false, false, 0
	end

	return chunks
end

return Chunks
