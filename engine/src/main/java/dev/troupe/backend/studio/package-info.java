/** The {@code studio} backend: Studios that are already open, or else one that Troupe launches. */
package dev.troupe.backend.studio;
