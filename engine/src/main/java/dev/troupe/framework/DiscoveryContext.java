package dev.troupe.framework;

import dev.troupe.model.request.RunRequest;
import dev.troupe.project.files.Workspace;

/**
 * What finding specs has to work with.
 *
 * @param onlyLooks whether no run follows. Nothing is then built, and what would stop a run is left
 *     for a run to report.
 */
public record DiscoveryContext(
    RunRequest request, Workspace workspace, Collector collector, boolean onlyLooks) {}
