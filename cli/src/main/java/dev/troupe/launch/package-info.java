/** The entry point. */
package dev.troupe.launch;
