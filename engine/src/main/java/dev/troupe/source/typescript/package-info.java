/** roblox-ts projects: their compile, and how their TypeScript relates to its Luau. */
package dev.troupe.source.typescript;
