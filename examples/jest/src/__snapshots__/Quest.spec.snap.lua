-- Jest Roblox Snapshot v1, http://roblox.github.io/jest-roblox-internal/snapshot-testing
local exports = {}
exports[ [=[a quest starts open 1]=] ] = [=[

Table {
  "collected": 0,
  "needed": 3,
  "player": "Ada",
  "state": "open",
}
]=]

return exports
