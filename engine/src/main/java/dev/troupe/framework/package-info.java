/**
 * What the pipeline asks of a test framework. Each framework answers in a package below this one.
 */
package dev.troupe.framework;
