/** Runs again whatever a save affects. */
package dev.troupe.frontend.watch;
