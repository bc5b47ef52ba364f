/**
 * Where Luau runs. Each package below implements {@link dev.troupe.pipeline.worker.BackendRuntime},
 * or serves several that do.
 */
package dev.troupe.backend;
