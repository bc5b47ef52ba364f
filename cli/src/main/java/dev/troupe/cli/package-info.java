/** The commands. They run the same way in the resident engine and in a process of their own. */
package dev.troupe.cli;
