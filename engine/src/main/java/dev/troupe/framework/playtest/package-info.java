/**
 * {@code troupe playtest}: each place of a game is a spec, and its scripts' errors are the
 * failures.
 */
package dev.troupe.framework.playtest;
