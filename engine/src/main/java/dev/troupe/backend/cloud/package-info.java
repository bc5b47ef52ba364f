/** The {@code cloud} backend: bundles as Luau execution tasks in Roblox's Open Cloud. */
package dev.troupe.backend.cloud;
