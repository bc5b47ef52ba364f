package dev.troupe.framework;

import dev.troupe.model.request.RunRequest;
import dev.troupe.project.config.Project;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompileSettings;
import dev.troupe.source.typescript.Compiler;
import dev.troupe.source.typescript.RobloxTsProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The compiler and the builders of one runner. A builder is made when it is first needed.
 * Thread-safe.
 */
public final class SuiteBuilders implements AutoCloseable {
  private final Path cache;
  private final Compiler compiler;
  private final Map<String, Optional<SuiteBuilder>> made = new HashMap<>();

  public SuiteBuilders(Path cache) {
    this.cache = cache;
    compiler = new Compiler(cache);
  }

  /** Null if the framework's specs run as they stand. */
  public synchronized @Nullable SuiteBuilder of(Framework framework) {
    return made.computeIfAbsent(
            framework.name(), _ -> Optional.ofNullable(framework.newBuilder(cache, compiler)))
        .orElse(null);
  }

  public Compiler compiler() {
    return compiler;
  }

  /** Null unless the project is written in TypeScript. */
  public @Nullable CompileSettings compileSettings(
      RunRequest request, Workspace workspace, Frameworks frameworks) {
    Project project = request.project();
    for (Suite suite : project.suites()) {
      SuiteBuilder builder = suite.folder().isEmpty() ? of(frameworks.expectedIn(suite)) : null;
      CompileSettings own = builder == null ? null : builder.compileSettings(request, workspace);
      if (own != null) {
        return own;
      }
    }
    return RobloxTsProject.isAt(project.root())
        ? RobloxTsProject.settings(workspace.afresh(), project.settings().compile())
        : null;
  }

  /** The project paths that a build of it or of a member may write, or null if none is built. */
  public @Nullable Predicate<String> outputs(
      RunRequest request, Workspace workspace, Frameworks frameworks) {
    var outputs = new ArrayList<Predicate<String>>();
    CompileSettings own = compileSettings(request, workspace, frameworks);
    if (own != null) {
      outputs.add(own::writes);
    }
    for (Suite suite : request.project().suites()) {
      SuiteBuilder builder = suite.folder().isEmpty() ? null : of(frameworks.expectedIn(suite));
      CompileSettings member =
          builder == null ? null : builder.compileSettings(request, workspace.from(suite.folder()));
      String prefix = suite.folder() + "/";
      if (member != null) {
        outputs.add(
            path -> path.startsWith(prefix) && member.writes(path.substring(prefix.length())));
      }
    }
    return outputs.stream().reduce(Predicate::or).orElse(null);
  }

  @Override
  public void close() {
    compiler.close();
  }
}
