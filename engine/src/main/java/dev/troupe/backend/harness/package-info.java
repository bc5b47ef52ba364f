/** Java's side of the Luau harness: its source, its input, its questions and its events. */
package dev.troupe.backend.harness;
