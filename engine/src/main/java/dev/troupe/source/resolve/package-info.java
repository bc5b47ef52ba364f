/** What a {@code require} means, for running it and for the graph of what depends on what. */
package dev.troupe.source.resolve;
