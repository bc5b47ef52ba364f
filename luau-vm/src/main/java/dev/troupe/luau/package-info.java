/** Luau for Java: an FFM binding over a small Rust shim. It knows nothing about tests. */
package dev.troupe.luau;
