/** Workload generators, and timing of whole commands side by side. Nothing depends on this. */
package dev.troupe.benchmarks;
