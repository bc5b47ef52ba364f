/** What can be read from a TypeScript file without compiling it, even while it is half typed. */
package dev.troupe.framework.lunit.outline;
