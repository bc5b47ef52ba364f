/** What depends on what, for {@code --changed}, watch mode, locks and the farm. */
package dev.troupe.source.graph;
