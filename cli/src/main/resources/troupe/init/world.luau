--!strict
-- The types of `@troupe/world`, for your editor. `troupe init --types` writes this file, and runs never read it.

-- An Instance is `any` here, so that a spec can name children that only exist once the game runs.
type Object = any
type Fields = { [string]: any }

export type Fault = { message: string?, afterWrite: boolean? }
export type Service = {
	failNext: (self: any, count: number?, fault: Fault?) -> (),
	setLatency: (self: any, seconds: number) -> (),
}

export type DataStores = Service & {
	get: (self: any, store: string, key: string, scope: string?) -> any,
	set: (self: any, store: string, key: string, value: any, scope: string?) -> (),
}

export type MemoryStores = Service & {
	get: (self: any, map: string, key: string) -> (any, any),
	set: (self: any, map: string, key: string, value: any, seconds: number?, sortKey: any) -> (),
	queue: (self: any, name: string) -> { any },
}

export type Messaging = Service & {
	publish: (self: any, topic: string, data: any) -> (),
	sent: (self: any, topic: string) -> { any },
	loseNext: (self: any, count: number?) -> (),
}

export type Request = { Url: string, Method: string, Headers: { [string]: string }, Body: string? }
export type Http = Service & {
	route: (self: any, pattern: string, answer: ((request: Request) -> any) | string | Fields) -> (),
	requests: (self: any) -> { Request },
}

export type Offer = { name: string?, description: string?, price: number?, icon: number?, forSale: boolean? }
export type Purchases = Service & {
	setProduct: (self: any, id: number, offer: Offer) -> (),
	setPass: (self: any, id: number, offer: Offer?) -> (),
	givePass: (self: any, userId: number, id: number) -> (),
	ownsPass: (self: any, userId: number, id: number) -> boolean,
	prompted: (self: any, userId: number) -> number?,
	pending: (self: any, userId: number) -> { Fields },
	loseNextGrant: (self: any, count: number?) -> (),
}

export type Badges = Service & {
	has: (self: any, userId: number, id: number) -> boolean,
	give: (self: any, userId: number, id: number) -> (),
}

export type Teleport = { userId: number, placeId: number, data: any, accessCode: string? }
export type Teleports = Service & {
	setPlace: (self: any, placeId: number, destination: Server | { project: string }) -> (),
	arrival: (self: any, client: Client) -> Client,
	sent: (self: any) -> { Teleport },
	rejectNext: (self: any, count: number?, result: any) -> (),
}

export type User = {
	name: string?,
	displayName: string?,
	friends: { number }?,
	groups: { [number]: Fields }?,
	policy: Fields?,
	country: string?,
	badges: { number }?,
}
export type JoinOptions = User & { userId: number?, passes: { number }? }

export type Client = {
	game: Object,
	-- The server's Player.
	player: Object,
	-- The client's PlayerGui.
	gui: Object,
	isConnected: boolean,
	kickMessage: string?,
	require: (self: Client, module: Object) -> any,
	-- A target is a GuiObject, a ClickDetector, a part or a Vector3.
	click: (self: Client, target: any) -> (),
	rightClick: (self: Client, target: any) -> (),
	hover: (self: Client, target: any) -> (),
	type: (self: Client, textBox: Object, text: string) -> (),
	press: (self: Client, keyCode: any, seconds: number?) -> (),
	trigger: (self: Client, prompt: Object) -> (),
	-- It gives false if the game ended the walk early.
	moveTo: (self: Client, position: any) -> boolean,
	resize: (self: Client, width: number, height: number) -> (),
	chat: (self: Client, text: string, channel: any) -> (),
	equip: (self: Client, toolOrName: any) -> (),
	unequip: (self: Client) -> (),
	useTool: (self: Client) -> (),
	purchase: (self: Client, id: number) -> (),
	cancelPurchase: (self: Client) -> (),
	reset: (self: Client) -> (),
	leave: (self: Client) -> (),
}

export type Server = {
	game: Object,
	require: (self: Server, module: Object) -> any,
	join: (self: Server, options: JoinOptions?) -> Client,
	clients: (self: Server) -> { Client },
	shutdown: (self: Server, reason: any) -> (),
	crash: (self: Server) -> (),
}

export type World = {
	startServer: (self: World, options: { project: string? }?) -> Server,
	servers: (self: World) -> { Server },
	settle: (self: World) -> (),
	expectError: (self: World, text: string) -> (),
	-- A Random made from the seed.
	random: any,
	dataStores: DataStores,
	memoryStores: MemoryStores,
	messaging: Messaging,
	http: Http,
	purchases: Purchases,
	badges: Badges,
	teleports: Teleports,
	users: Service & { set: (self: any, userId: number, facts: User) -> () },
	textFilter: Service & { block: (self: any, word: string) -> () },
	analytics: { events: (self: any) -> { Fields } },
}

export type Options = { seed: number?, chaos: boolean?, latency: number?, studio: boolean? }

export type Module = {
	new: (options: Options?) -> World,
	-- The world of the spec's own `game`.
	current: () -> World,
	-- Tries `check` each frame until it does not raise, for 10 virtual seconds by default.
	eventually: (check: () -> ...any, seconds: number?) -> ...any,
	fire: (signal: any, ...any) -> (),
	invoke: (instance: Object, callback: string, ...any) -> ...any,
	stub: (instanceOrClassName: any, member: string, value: any) -> (),
}

return (nil :: any) :: Module
