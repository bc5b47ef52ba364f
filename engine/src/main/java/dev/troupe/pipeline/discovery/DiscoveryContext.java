package dev.troupe.pipeline.discovery;

import dev.troupe.model.request.RunRequest;
import dev.troupe.project.files.Workspace;
import java.util.function.Supplier;

/** What finding a run's specs has to work with. */
public record DiscoveryContext(
    RunRequest request, Workspace workspace, Collector collector, Supplier<Specialist> lunit) {}
