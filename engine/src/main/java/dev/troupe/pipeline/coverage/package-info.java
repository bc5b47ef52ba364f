/** Adds up the lines that ran, and finds those that could have. */
package dev.troupe.pipeline.coverage;
