-- Prices and rewards, which both the server and the shop's GUI need.

return {
	STARTING_COINS = 100,
	DAILY_REWARD = 20,
	BOUNTY = 25,
	PRICES = { Sword = 50 } :: { [string]: number },
	COIN_PACK = { productId = 1001, coins = 500 },
}
