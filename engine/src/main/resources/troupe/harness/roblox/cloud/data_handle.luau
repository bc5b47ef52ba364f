--!strict
-- What a DataStore Instance stands for, and the rules for the keys and values that go through it.

local Answers = require("@troupe/roblox/cloud/answers")
local Arguments = require("@troupe/roblox/cloud/arguments")
local Roblox = require("@troupe/roblox/types")
local Storable = require("@troupe/roblox/cloud/storable")

local MAX_NAME = 50
local MAX_VALUE = 4194304
local MAX_USER_IDS = 4
local MAX_METADATA, MAX_METADATA_VALUE = 300, 250

-- `store` and the versions are those of data_stores.luau. With AllScopes there is no `scope`.
export type Handle = { store: any, scope: string?, cache: { [string]: { version: any, expires: number } } }

local DataHandle = {}

function DataHandle.checkName(name: string, what: string): string
	if name == "" then
		error(`{what} can't be empty.`, 0)
	elseif #name > MAX_NAME then
		error(`{what} exceeds the {MAX_NAME} character limit.`, 0)
	end
	return name
end

-- Gives the handle, the key's "scope/key", and how the story names it.
function DataHandle.locate(node: Roblox.Node, given: any): (Handle, string, string)
	local handle: Handle, key = Answers.stateOf(node), Arguments.text(given, 1)
	local name = if handle.scope
		then key
		else string.match(key, "^[^/]+/(.*)$") or error("With AllScopes, a key must be written as scope/key.", 0)
	DataHandle.checkName(name, if name == "" then "101: Key name" else "102: Key name")
	return handle, if handle.scope then `{handle.scope}/{key}` else key, `"{key}" in {handle.store.name}`
end

local function encodeMetadata(realm: Roblox.Realm, metadata: any): string
	local json = (if type(metadata) == "table" then Storable.encode(realm, metadata) else nil)
		or error("513: Attribute metadata format is invalid.", 0)
	local isTooLarge = #json > MAX_METADATA
	for name, value in metadata do
		isTooLarge = isTooLarge
			or #tostring(name) > MAX_NAME
			or (type(value) == "string" and #value > MAX_METADATA_VALUE)
	end
	return if isTooLarge then error(`511: Metadata attribute size exceeds {MAX_METADATA} limit.`, 0) else json
end

local function checkUserIds(userIds: any): { number }
	for _, userId in if type(userIds) == "table" then userIds else { false } do
		if type(userId) ~= "number" then
			error("513: Attribute userId format is invalid.", 0)
		end
	end
	return if #userIds > MAX_USER_IDS
		then error(`512: UserID size exceeds {MAX_USER_IDS} limit.`, 0)
		else table.clone(userIds)
end

function DataHandle.contentOf(realm: Roblox.Realm, handle: Handle, value: any, userIds: any, metadata: any): any
	local json, kind = Storable.encode(realm, value), Storable.kindOf(realm, value)
	local isAllowed = if handle.store.isOrdered
		then type(value) == "number" and value % 1 == 0
		else json ~= nil or type(value) == "table" or type(value) == "string"
	if not isAllowed then
		error(`103: {kind} is not allowed in data stores.`, 0)
	elseif json == nil then
		error(`104: Cannot store {kind} in data store. Data stores can only accept valid UTF-8 characters.`, 0)
	elseif #json > MAX_VALUE then
		error("105: Serialized value exceeds 4MB limit.", 0)
	end
	return {
		json = json,
		userIds = if userIds == nil then nil else checkUserIds(userIds),
		metadata = if metadata == nil then nil else encodeMetadata(realm, metadata),
	}
end

-- A fresh copy of a version's value, and its DataStoreKeyInfo.
function DataHandle.answerOf(realm: Roblox.Realm, handle: Handle, version: any): (any, Roblox.Object)
	if version == nil or version.json == nil then
		return nil, nil
	end
	local facts = { CreatedTime = version.created, UpdatedTime = version.at, Version = version.id }
	return Storable.decode(realm, version.json),
		if handle.store.isOrdered then nil else Answers.new(realm, "DataStoreKeyInfo", facts, version)
end

return DataHandle
