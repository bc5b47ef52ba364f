/** The small changes to a module that its tests ought to notice. */
package dev.troupe.source.mutation;
