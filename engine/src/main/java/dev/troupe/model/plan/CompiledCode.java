package dev.troupe.model.plan;

import dev.troupe.project.files.Globs;
import java.time.Duration;
import java.util.Map;

/**
 * A suite's modules were compiled from another language.
 *
 * @param time zero if nothing had to be compiled
 * @param sourceMaps by module, if the run measures coverage
 * @param runtimeFiles what the modules run on, which is not the project's code
 */
public record CompiledCode(Duration time, Map<String, SourceMap> sourceMaps, Globs runtimeFiles)
    implements PlanFact {
  public CompiledCode {
    sourceMaps = Map.copyOf(sourceMaps);
  }
}
