/** Starting other programs on a run's behalf, and stopping them. */
package dev.troupe.project.process;
