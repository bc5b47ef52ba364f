/** Stored snapshots: their files, and the one place where they are compared and written. */
package dev.troupe.pipeline.snapshot;
