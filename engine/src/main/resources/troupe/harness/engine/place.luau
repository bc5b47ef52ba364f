--!strict
--# selene: allow(undefined_variable)
-- Joins module ids to the ModuleScripts of the place, and checks what those hold.

-- An Instance on the way to a module, as `dev.troupe.backend.bundle.PlaceModules` writes it. With `only`, the project
-- gives it no children but those. With a `class`, the bundle needs none of its content.
export type Entry = {
	name: string,
	id: string?,
	digest: string?,
	class: string?,
	only: { string }?,
	children: { Entry }?,
}

export type Place = {
	scriptOf: (id: string) -> ModuleScript?,
	idOf: (module: ModuleScript) -> string,
	-- The module that a path means to the engine, from the module `from`.
	follow: (from: string, path: string) -> string?,
	sourceOf: (id: string) -> string,
	-- Where the Rojo project puts a module that the place lacks.
	absent: { [string]: string },
	-- How the modules with a digest differ from the project's, if any does.
	difference: string?,
}

local MAX_DIFFERENCES = 3

local function digestOf(source: string): string
	local text = string.gsub(string.gsub(source, "^\239\187\191", ""), "\r", "")
	local bytes = game:GetService("EncodingService"):ComputeStringHash(text, Enum.HashAlgorithm.Sha256)
	return string.format(string.rep("%02x", 8), string.byte(bytes, 1, 8))
end

local function childOf(parent: Instance, name: string): Instance?
	if parent.ClassName == "DataModel" then
		local isService, service = pcall(game.GetService, game, name)
		if isService and service then
			return service
		end
	end
	return parent:FindFirstChild(name)
end

local function add(parent: Instance, name: string, class: string): Instance?
	local isMade, instance = pcall(Instance.new, class)
	if not isMade then
		return nil
	end
	instance.Name, instance.Parent = name, parent
	return instance
end

local Place = {}

-- With `mayAdd`, which is for a place that is thrown away, what it lacks is made.
function Place.read(services: { Entry }, mayAdd: boolean?): Place
	local scripts: { [string]: ModuleScript }, ids: { [ModuleScript]: string } = {}, {}
	-- What was checked is what runs, even if Rojo changes the place meanwhile.
	local checked: { [string]: string } = {}
	-- What the place still holds of files that have been deleted or moved.
	local leftOver: { Instance } = {}
	local differences: { string } = {}
	local place = ({ absent = {} } :: any) :: Place

	local function bind(entry: Entry, id: string, instance: Instance?, fullName: string)
		if instance == nil or instance.ClassName ~= "ModuleScript" then
			place.absent[id] = fullName
			if entry.digest then
				table.insert(differences, `{fullName} is missing`)
			end
			return
		end
		local module = instance :: ModuleScript
		scripts[id], ids[module] = module, id
		if entry.digest then
			checked[id] = module.Source
			if digestOf(checked[id]) ~= entry.digest then
				table.insert(differences, `{fullName} differs from {id}`)
			end
		end
	end

	local function walk(entries: { Entry }, parent: Instance?, prefix: string)
		for _, entry in entries do
			local instance: Instance? = parent and childOf(parent, entry.name)
			if mayAdd and parent and instance == nil and entry.class then
				instance = add(parent, entry.name, entry.class)
			end
			if entry.id then
				bind(entry, entry.id, instance, prefix .. entry.name)
			end
			if instance and entry.only then
				for _, child in instance:GetChildren() do
					if table.find(entry.only, child.Name) == nil then
						table.insert(leftOver, child)
					end
				end
			end
			walk(entry.children or {}, instance, `{prefix}{entry.name}.`)
		end
	end

	function place.scriptOf(id)
		return scripts[id]
	end

	function place.idOf(module)
		if ids[module] == nil then
			for _, child in leftOver do
				if module :: Instance == child or module:IsDescendantOf(child) then
					error(
						`{module:GetFullName()} is in the place but not in the project; sync or build the place again`,
						0
					)
				end
			end
			local id, copies = module:GetFullName(), 1
			while scripts[id] do
				copies += 1
				id = `{module:GetFullName()} ({copies})`
			end
			scripts[id], ids[module] = module, id
		end
		return ids[module]
	end

	function place.follow(from, path)
		local origin = scripts[from]
		local names = string.split(path, "/")
		local at: Instance? = origin and origin.Parent
		if names[1] == "@game" or names[1] == "@self" then
			at = if table.remove(names, 1) == "@game" then game else origin
		elseif names[1] ~= "." and names[1] ~= ".." then
			return nil
		end
		for _, name in names do
			if at and name ~= "." and name ~= "" then
				at = if name == ".." then at.Parent else childOf(at, name)
			end
		end
		return if at and at.ClassName == "ModuleScript" then place.idOf(at :: ModuleScript) else nil
	end

	function place.sourceOf(id)
		return (string.gsub(checked[id] or scripts[id].Source, "^\239\187\191", ""))
	end

	if #services > 0 then
		walk(services, game, "")
	end
	if #differences > 0 then
		local shown = math.min(#differences, MAX_DIFFERENCES)
		local rest = if #differences > shown then ` and {#differences - shown} more` else ""
		place.difference = table.concat(differences, ", ", 1, shown) .. rest
	end
	return place
end

return Place
