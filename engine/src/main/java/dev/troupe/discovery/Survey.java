package dev.troupe.discovery;

import dev.troupe.files.Workspace;
import dev.troupe.request.RunRequest;
import java.util.function.Supplier;

/** What finding a run's specs has to work with. */
public record Survey(
    RunRequest request, Workspace workspace, Collector collector, Supplier<Specialist> lunit) {}
