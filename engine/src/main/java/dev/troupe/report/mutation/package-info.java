/** The reports of {@code troupe mutate}. */
package dev.troupe.report.mutation;
