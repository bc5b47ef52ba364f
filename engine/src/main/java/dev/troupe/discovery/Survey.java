package dev.troupe.discovery;

import dev.troupe.files.Workspace;
import dev.troupe.request.RunRequest;

/** What finding a run's specs has to work with. */
public record Survey(RunRequest request, Workspace workspace, Collector collector) {}
