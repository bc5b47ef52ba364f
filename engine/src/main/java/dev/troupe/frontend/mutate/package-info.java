/**
 * {@code troupe mutate}: runs the specs as they are, and then against each mutant of the code that
 * they cover.
 */
package dev.troupe.frontend.mutate;
