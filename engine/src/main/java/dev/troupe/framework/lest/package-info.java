/** Specs written for lest, and its snapshot files. */
package dev.troupe.framework.lest;
