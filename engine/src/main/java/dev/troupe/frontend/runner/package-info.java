/** Puts the pipeline together. Every command, watch mode and the editor start their runs here. */
package dev.troupe.frontend.runner;
