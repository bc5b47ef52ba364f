/** What the tests of whole runs share. */
package dev.troupe.testing;
