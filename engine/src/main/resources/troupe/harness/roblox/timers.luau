--!strict
-- The threads that wait for a time, in the order in which they wake.

export type Timer = {
	-- When it wakes, and the time that was asked for, which orders the timers of one frame.
	at: number,
	due: number,
	thread: thread,
	-- What the thread is resumed with. Without them it is told how long it waited.
	arguments: any?,
	began: number,
}

local Timers = {}

-- The queue keeps its next timer last. Of two equal timers, the older wakes first.
function Timers.add(queue: { Timer }, timer: Timer)
	local low, high = 1, #queue + 1
	while low < high do
		local middle = (low + high) // 2
		local other = queue[middle]
		if other.at > timer.at or (other.at == timer.at and other.due > timer.due) then
			low = middle + 1
		else
			high = middle
		end
	end
	table.insert(queue, low, timer)
end

-- The next timer whose thread has not been cancelled.
function Timers.peek(queue: { Timer }): Timer?
	while #queue > 0 and coroutine.status(queue[#queue].thread) == "dead" do
		table.remove(queue)
	end
	return queue[#queue]
end

return Timers
