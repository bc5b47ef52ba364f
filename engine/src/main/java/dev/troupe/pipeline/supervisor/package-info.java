/** Hands blocks to the workers that ask for them, under leases, for any number of runs. */
package dev.troupe.pipeline.supervisor;
