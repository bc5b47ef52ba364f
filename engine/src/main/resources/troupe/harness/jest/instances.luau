--!strict
-- The snapshot serializer for Instances: the class, then the properties and the children by name.

local Session = require("@troupe/session")

type Config = { [string]: any }
type Printer = (value: any, config: Config, indentation: string, depth: number, refs: { any }) -> string

local function read(instance: any, name: string): any
	return instance[name]
end

local function propertiesOf(session: Session.Session, className: string): { string }
	local ok, names = pcall(session.backend.ask, "properties", className)
	return ok and names or error(`a snapshot cannot list the properties of a {className} here; use toMatchInstance`, 0)
end

local function childrenOf(instance: any): { any }
	local children, places = instance:GetChildren(), {}
	for place, child in children do
		places[child] = place
	end
	table.sort(children, function(a: any, b: any)
		return if a.Name == b.Name then places[a] < places[b] else a.Name < b.Name
	end)
	return children
end

-- An Instance with the defaults of the class, where the config leaves those out.
local function blankOf(session: Session.Session, config: Config, className: string): any
	return config.printInstanceDefaults == false and session.host.shared.Instance.new(className)
end

-- Gives the "name: value" of each entry, or nil where the Instance is too deep to be opened.
return function(
	instance: any,
	config: Config,
	indentation: string,
	depth: number,
	refs: { any },
	show: Printer
): { string }?
	if depth + 1 >= config.maxDepth then
		return nil
	end
	local session: Session.Session, lines = config.session, {}
	local function add(name: string, value: any, at: number)
		local inner = indentation .. config.indent
		table.insert(lines, `{show(name, config, inner, at, refs)}: {show(value, config, inner, at, refs)}`)
	end
	local tags = if config.printInstanceTags then instance:GetTags() else {}
	if #tags > 0 then
		table.sort(tags)
		add("Tags", tags, depth + 1)
	end
	local blank = blankOf(session, config, instance.ClassName)
	for _, name in propertiesOf(session, instance.ClassName) do
		local isKnown, value = session.probe(read, instance, name)
		if isKnown and not (blank and select(2, session.probe(read, blank, name)) == value) then
			add(name, value, if config.typeof(value) == "Instance" then math.huge else depth + 1)
		end
	end
	for _, child in childrenOf(instance) do
		add(child.Name, child, depth + 1)
	end
	return lines
end
