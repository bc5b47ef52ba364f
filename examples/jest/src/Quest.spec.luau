--# selene: allow(undefined_variable)
local JestGlobals = require(game:GetService("ReplicatedStorage").DevPackages.JestGlobals)
local describe, expect, it, jest = JestGlobals.describe, JestGlobals.expect, JestGlobals.it, JestGlobals.jest

local grant = jest.fn()
jest.mock(script.Parent.Rewards, function()
	return { grant = grant }
end)

local Quest = require(script.Parent.Quest)

describe("a quest", function()
	it("starts open", function()
		expect(Quest.start("Ada", 3, 60)).toMatchSnapshot()
	end)

	it("needs something to collect", function()
		expect(function()
			Quest.start("Ada", 0, 60)
		end).toThrow("at least one item")
	end)

	it.each({ { 2, "open" }, { 3, "done" } })("with %d of 3 items is %s", function(count, state)
		local quest = Quest.start("Ada", 3, 60)
		Quest.collect(quest, count)
		expect(quest).toMatchObject({ collected = count, state = state })
	end)

	it("pays once", function()
		local quest = Quest.start("Ada", 3, 60)
		Quest.collect(quest, 3)
		Quest.collect(quest, 1)
		expect(grant).toHaveBeenCalledTimes(1)
		expect(grant).toHaveBeenCalledWith("Ada", 30)
	end)

	it("expires", function()
		jest.useFakeTimers()
		local quest = Quest.start("Ada", 3, 60)
		jest.advanceTimersByTime(60_000)
		jest.useRealTimers()
		expect(quest.state).toBe("expired")
	end)
end)
