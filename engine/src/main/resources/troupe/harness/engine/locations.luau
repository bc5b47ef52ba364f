--!strict
-- A bundle is one chunk, so the engine names its lines, not the project's. This maps them back.

local info, traceback = debug.info, debug.traceback

type Span = { path: string, first: number }

return function(chunks: { [string]: () -> () })
	local bundleName: string = info(1, "s")
	local position = string.gsub(bundleName, "%p", "%%%0") .. ":(%d+)"
	-- Each file begins on the line of the function that wraps it.
	local spans: { Span } = { { path = "troupe/harness/engine/boot.luau", first = 1 } }
	for path, chunk in chunks do
		table.insert(spans, { path = path, first = info(chunk, "l") })
	end
	table.sort(spans, function(left, right)
		return left.first < right.first
	end)

	local function locate(line: number): (string, number)
		local low, high = 1, #spans
		while low < high do
			local middle = (low + high + 1) // 2
			if spans[middle].first <= line then
				low = middle
			else
				high = middle - 1
			end
		end
		return spans[low].path, line - spans[low].first + 1
	end

	local function mapped(text: string): string
		return (
			string.gsub(text, position, function(line: string)
				return string.format("%s:%d", locate(tonumber(line) :: number))
			end)
		)
	end

	local library: any = table.clone(debug)

	function library.info(...: any): ...any
		local arguments = table.pack(...)
		local options: string = arguments[arguments.n]
		local level = arguments.n - 1
		if type(arguments[level]) == "number" and (level == 1 or arguments[1] == coroutine.running()) then
			arguments[level] += 1
		end
		local source, line =
			info(table.unpack(table.move(arguments, 1, level, 1, { [level + 1] = "sl" }), 1, level + 1))
		local results = table.pack(info(table.unpack(arguments, 1, arguments.n)))
		if source == bundleName then
			local path, own = locate(line)
			-- The option "a" gives two results.
			for index, option in string.split(string.gsub(options, "a", "aa"), "") do
				results[index] = if option == "s" then path elseif option == "l" then own else results[index]
			end
		end
		return table.unpack(results, 1, results.n)
	end

	function library.traceback(first: any, second: any, third: any): string
		if type(first) == "thread" then
			return mapped(traceback(first, second, third or 0))
		end
		return mapped(traceback(first, (second or 1) + 1))
	end

	return { debug = library, mapped = mapped }
end
