-- Each player's saved data. A server locks a profile while the player is in it, so that another server
-- cannot load it before the last save, or write over newer data.

local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")

local Catalog = require(game:GetService("ReplicatedStorage").Shared.Catalog)

export type Data = { coins: number, items: { string }, receipts: { string }, lastRewardDay: number }
type Record = { data: Data, lock: { session: string, at: number }? }
type Profile = { data: Data, session: string, isSaving: boolean }

local TRIES = 8
-- A lock this old was left by a server that crashed, since saving renews it.
local STALE_SECONDS = 300

local store = DataStoreService:GetDataStore("Profiles")
local profiles: { [Player]: Profile } = {}
local busy = 0

local function newRecord(): Record
	return { data = { coins = Catalog.STARTING_COINS, items = {}, receipts = {}, lastRewardDay = 0 } }
end

-- A write that fails may have taken effect, so `change` has to be safe to run twice.
local function update(player: Player, change: (Record) -> Record?): Record?
	for _ = 1, TRIES do
		local ok, record = pcall(store.UpdateAsync, store, tostring(player.UserId), function(stored: Record?)
			return change(stored or newRecord())
		end)
		if ok then
			return record
		end
		task.wait(0.5)
	end
	return nil
end

local function write(player: Player, profile: Profile, keepsLock: boolean): boolean
	busy += 1
	while profile.isSaving do
		task.wait()
	end
	profile.isSaving = true
	local written = update(player, function(record)
		if not (record.lock and record.lock.session == profile.session) then
			return nil
		end
		return { data = profile.data, lock = if keepsLock then { session = profile.session, at = os.time() } else nil }
	end)
	profile.isSaving = false
	busy -= 1
	return written ~= nil
end

local Profiles = {}

-- Gives nil if the data cannot be had, or the player leaves meanwhile.
function Profiles.load(player: Player): Data?
	local session = HttpService:GenerateGUID()
	local function lock(record: Record): Record?
		local held = record.lock
		if held and held.session ~= session and os.time() - held.at < STALE_SECONDS then
			return nil
		end
		return { data = record.data, lock = { session = session, at = os.time() } }
	end

	busy += 1
	local record = update(player, lock)
	for _ = 2, TRIES do
		if record == nil and player.Parent then
			task.wait(2)
			record = update(player, lock)
		end
	end
	if record then
		profiles[player] = { data = record.data, session = session, isSaving = false }
	end
	if player.Parent == nil then
		Profiles.release(player)
	end
	busy -= 1
	return Profiles.get(player)
end

function Profiles.get(player: Player): Data?
	return profiles[player] and profiles[player].data
end

-- Returns whether the data is now stored.
function Profiles.save(player: Player): boolean
	return profiles[player] ~= nil and write(player, profiles[player], true)
end

function Profiles.release(player: Player)
	local profile = profiles[player]
	if profile then
		profiles[player] = nil
		write(player, profile, false)
	end
end

function Profiles.waitForWrites()
	while busy > 0 do
		task.wait()
	end
end

return Profiles
