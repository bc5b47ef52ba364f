/** What Roblox's API says of its classes and enums, for the headless {@code roblox} host. */
package dev.troupe.source.roblox;
