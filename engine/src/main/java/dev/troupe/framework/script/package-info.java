/** Scripts that are their own test runner. */
package dev.troupe.framework.script;
