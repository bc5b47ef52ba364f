/**
 * What {@code troupe lunit} prints: the lines and the JSON of the Lunit Test Explorer's command.
 */
package dev.troupe.framework.lunit.report;
