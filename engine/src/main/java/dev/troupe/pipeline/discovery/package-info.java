/** The first stage: which suites a run selects, their specs, and how each is to be run. */
package dev.troupe.pipeline.discovery;
