/** Comparing texts line by line. */
package dev.troupe.pipeline.diff;
