/** Whole runs of TestEZ and Jest specs. */
package dev.troupe.jest;
