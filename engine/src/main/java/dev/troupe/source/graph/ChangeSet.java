package dev.troupe.source.graph;

import java.util.Set;

/**
 * What differs from an earlier state of a project. A folder stands for all that is in it.
 *
 * @param paths edited, added or deleted
 * @param added those of the paths that may be new
 * @param unknown what may or may not have changed, such as the files that git ignores
 */
public record ChangeSet(Set<String> paths, Set<String> added, Set<String> unknown) {}
