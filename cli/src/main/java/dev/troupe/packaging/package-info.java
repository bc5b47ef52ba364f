/** Steps that scripts/build takes on a distribution. No run uses them. */
package dev.troupe.packaging;
