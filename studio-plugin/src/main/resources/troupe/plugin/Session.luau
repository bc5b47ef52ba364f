--!strict
--# selene: allow(undefined_variable)
-- One connection to a bridge. A long poll is always open, even during a job: it brings the next job or
-- a cancellation, and its closing tells the bridge that Studio has gone.

local HttpService = game:GetService("HttpService")

local Job = require(script.Parent.Job)
local Link = require(script.Parent.Link)

-- A project that a bridge offers.
export type Offer = { name: string, path: string, port: number, bridge: string, pid: number }

export type Listener = {
	-- Hears each reply, with its `status` and the bridge's `projects`.
	heard: (reply: Link.Reply) -> (),
	lost: (reason: string) -> (),
}

local Session = {}

-- Returns a function that closes the session.
function Session.open(link: Link.Link, offer: Offer, listener: Listener): () -> ()
	local id = HttpService:GenerateGUID(false)
	local isOpen = true
	local cancelJob = function() end

	local function call(path: string, fields: Link.Fields, payload: string?): (Link.Reply?, string)
		fields.bridge, fields.session = offer.bridge, id
		return link.call(offer.port, path, fields, payload)
	end

	local function obey(reply: Link.Reply, code: string)
		cancelJob()
		if code ~= "" then
			cancelJob = Job.start(code, function(from, text, isLast)
				if not isOpen then
					return true
				end
				local answer = call("/report", { job = reply.job, from = from, last = isLast }, text)
				if answer and isOpen then
					listener.heard(answer)
				end
				return answer ~= nil
			end)
		end
	end

	task.defer(function()
		local order, job = -1, 0
		while isOpen do
			local reply, rest = call(
				"/poll",
				{ order = order, project = offer.path, place = game.Name, version = link.settings.version }
			)
			if not isOpen then
				return
			elseif reply == nil then
				isOpen = false
				cancelJob()
				listener.lost(rest)
				return
			end
			order = reply.order
			if reply.job ~= job then
				job = reply.job
				obey(reply, rest)
			end
			listener.heard(reply)
		end
	end)

	return function()
		if isOpen then
			isOpen = false
			cancelJob()
			task.spawn(call, "/leave", {})
		end
	end
end

return Session
