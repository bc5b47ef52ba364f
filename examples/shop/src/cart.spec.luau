--!strict
local Cart = require("./cart")
local lest = require("@lest")

local describe, it, expect = lest.describe, lest.it, lest.expect

local SWORD = { name = "sword", price = 1250 }
local POTION = { name = "potion", price = 199 }

describe("cart", function()
	local cart: Cart.Cart

	lest.beforeEach(function()
		cart = Cart.new()
	end)

	it("keeps one line for each item", function()
		Cart.add(cart, POTION, 1)
		Cart.add(cart, POTION, 2)
		expect(cart.lines).toEqual({ { item = POTION, count = 3 } })
	end)

	it("refuses a count below one", function()
		expect(function()
			Cart.add(cart, SWORD, 0)
		end).toThrow("cannot add 0 of sword")
	end)

	describe("at the till", function()
		lest.beforeEach(function()
			Cart.add(cart, SWORD, 1)
			Cart.add(cart, POTION, 2)
		end)

		it("takes off the discount", function()
			cart.discount = 10
			expect(Cart.total(cart)).toBe(1483)
		end)

		it("prints a receipt", function()
			expect(Cart.receipt(cart)).toMatchSnapshot()
		end)
	end)
end)
