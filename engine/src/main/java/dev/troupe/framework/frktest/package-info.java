/** frktest, a framework for Lune. */
package dev.troupe.framework.frktest;
