--!strict
-- LocalizationTables, and the Translators that read them. There is no cloud table.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")

type Node = Roblox.Node
type Entry = { Key: string, Source: string, Context: string, Example: string, Values: { [string]: string } }

local LOCALE = "en-us"

local function copyOf(entries: { any }): { Entry }
	local copies = {}
	for index, entry in entries do
		copies[index] = {
			Key = entry.Key or "",
			Source = entry.Source or "",
			Context = entry.Context or "",
			Example = entry.Example or "",
			Values = table.clone(entry.Values or {}),
		}
	end
	return copies
end

-- The fields of each row. A quoted field may hold commas, line ends and doubled quotes.
local function rowsOf(csv: string): { { string } }
	local rows, row, field, isQuoted = {}, {}, "", false
	for text, mark, after in string.gmatch(csv .. "\n", '([^",\n]*)([",\n])()') do
		field ..= text :: string
		if mark == '"' then
			isQuoted = not isQuoted
			field ..= if isQuoted and string.sub(csv, (after :: any) - 2, (after :: any) - 2) == '"' then '"' else ""
		elseif isQuoted then
			field ..= mark :: string
		else
			row[#row + 1], field = field, ""
			if mark == "\n" then
				rows[#rows + 1], row = row, {}
			end
		end
	end
	return rows
end

local function entriesOfCsv(csv: string): { Entry }
	local rows, entries = rowsOf(csv), {}
	for index = 2, #rows do
		local entry: Roblox.Fields = { Values = {} }
		for column, text in rows[index] do
			local heading = rows[1][column] or ""
			local isLocale = heading ~= "Key" and heading ~= "Source" and heading ~= "Context" and heading ~= "Example"
			(if isLocale then entry.Values else entry)[heading] = if text == "" then nil else text
		end
		entries[#entries + 1] = if entry.Key or entry.Source then entry else nil :: any
	end
	return copyOf(entries)
end

return function(realm: Roblox.Realm): Roblox.MembersByClass
	local service: Roblox.Methods, tables: Roblox.Methods, translator: Roblox.Methods = {}, {}, {}

	local function entriesOf(node: Node): { Entry }
		local state = Answers.stateOf(node)
		if state.entries == nil then
			local csv = node.id and realm.session.backend.ask("csv", node.id)
			if not csv and (node.item or node.isSaved) then
				realm.refuse("Reading a LocalizationTable of a model or place file")
			end
			state.entries = entriesOfCsv(csv or "")
		end
		return state.entries
	end

	local function newTranslator(root: Node, locale: any): Roblox.Object
		local id = string.lower(Arguments.text(locale, 1))
		return Answers.new(realm, "Translator", { LocaleId = id }, { root = root, locale = id })
	end

	local function lookUp(node: Node, field: string, wanted: string): string?
		local state = Answers.stateOf(node)
		for _, holder in realm.tree.descendants(state.root, { state.root }) do
			local entries: { any } = if holder.className == "LocalizationTable" then entriesOf(holder) else {}
			for _, entry in entries do
				if entry[field] == wanted then
					return entry.Values[state.locale]
						or entry.Values[string.match(state.locale, "^%a*")]
						or entry.Source
				end
			end
		end
		return nil
	end

	function service.GetTranslatorForPlayer(node, player: any)
		Arguments.userOf(realm, player)
		return newTranslator(node, realm.properties.of(realm.nodes[player]).LocaleId or LOCALE)
	end

	function service.GetTranslatorForPlayerAsync(node, player: any)
		realm.experience.travel(0)
		return service.GetTranslatorForPlayer(node, player)
	end

	function service.GetTranslatorForLocaleAsync(node, locale: any)
		realm.experience.travel(0)
		return newTranslator(node, locale)
	end

	tables.GetTranslator = newTranslator

	function tables.GetEntries(node)
		return copyOf(entriesOf(node))
	end

	function tables.SetEntries(node, entries: any)
		Answers.stateOf(node).entries = copyOf(Arguments.present(entries, 1))
	end

	function translator.Translate(node, _: any, given: any)
		local text = Arguments.text(given, 2)
		return lookUp(node, "Source", text) or text
	end

	function translator.FormatByKey(node, key: any, arguments: any)
		local text = lookUp(node, "Key", Arguments.text(key, 1)) or error(`Key "{key}" not found`, 0)
		return (
			string.gsub(text, "{([%w_]+):?(%a*)}", function(name: string, ...: string)
				local value = (arguments or {})[tonumber(name) or name]
				if value == nil then
					error(`FormatByKey of "{key}" is missing the parameter {name}`, 0)
				end
				return if ... == "int" then string.format("%d", value) else tostring(value)
			end)
		)
	end

	local function locale(_: Node): any
		return LOCALE
	end

	local getters: Roblox.Getters = { RobloxLocaleId = locale, SystemLocaleId = locale }

	return {
		LocalizationService = { methods = service, getters = getters },
		LocalizationTable = { methods = tables },
		Translator = { methods = translator },
	}
end
