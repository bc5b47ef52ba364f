/** The {@code gargantuan} backend: a bundle in a headless Gargantuan. */
package dev.troupe.backend.gargantuan;
