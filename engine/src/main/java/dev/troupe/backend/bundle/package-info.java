/** Blocks as one script for a real engine, and that script's output as events again. */
package dev.troupe.backend.bundle;
