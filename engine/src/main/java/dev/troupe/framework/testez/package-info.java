/** Specs written for TestEZ. */
package dev.troupe.framework.testez;
