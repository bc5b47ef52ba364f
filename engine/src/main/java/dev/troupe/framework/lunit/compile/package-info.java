/** Keeps a roblox-ts project's output up to date, with as little compiling as is safe. */
package dev.troupe.framework.lunit.compile;
