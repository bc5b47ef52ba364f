/** The commands. They run the same way in the daemon and in a process of their own. */
package dev.troupe.cli;
