/** This process's standard streams. It loads nothing heavy unless keys are wanted. */
package dev.troupe.terminal;
