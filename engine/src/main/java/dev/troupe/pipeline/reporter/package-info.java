/** The last stage: accounts for every planned block, and reaches the run's verdict. */
package dev.troupe.pipeline.reporter;
