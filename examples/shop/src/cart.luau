--!strict
local Money = require("./money")

export type Item = { name: string, price: number }
export type Line = { item: Item, count: number }
export type Cart = { lines: { Line }, discount: number }

local Cart = {}

function Cart.new(): Cart
	return { lines = {}, discount = 0 }
end

function Cart.add(cart: Cart, item: Item, count: number)
	if count < 1 then
		error(`cannot add {count} of {item.name}`)
	end
	for _, line in cart.lines do
		if line.item == item then
			line.count += count
			return
		end
	end
	table.insert(cart.lines, { item = item, count = count })
end

function Cart.total(cart: Cart): number
	local sum = 0
	for _, line in cart.lines do
		sum += line.item.price * line.count
	end
	return sum - Money.percentOf(sum, cart.discount)
end

function Cart.receipt(cart: Cart): { string }
	local rows = {}
	for _, line in cart.lines do
		table.insert(rows, `{line.count} x {line.item.name}: {Money.format(line.item.price * line.count)}`)
	end
	table.insert(rows, `Total: {Money.format(Cart.total(cart))}`)
	return rows
end

return Cart
