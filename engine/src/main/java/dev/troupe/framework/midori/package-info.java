/** Midori, whose test modules are given their API as an argument. */
package dev.troupe.framework.midori;
