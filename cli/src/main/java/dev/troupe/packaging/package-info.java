/** Steps that scripts/build takes on the jars of a distribution. No run uses them. */
package dev.troupe.packaging;
