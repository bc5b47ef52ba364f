/** Specs written for Jest Roblox, its configs and its snapshot files. */
package dev.troupe.framework.jest;
