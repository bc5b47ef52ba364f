/** What Luau source says, read from its syntax tree without running it. */
package dev.troupe.source.syntax;
