package dev.troupe.pipeline.discovery;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Framework;
import dev.troupe.model.block.Recipe;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireScanner;
import dev.troupe.source.resolve.Resolver;
import dev.troupe.source.resolve.Unresolved;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file's {@link Signs}, and tells TestEZ's from a lest spec that returns something. */
final class SignReader {
  private final Workspace workspace;
  private final Backend backend;

  /** The modules from which no require leads to lest. */
  private final Set<String> withoutLest = new HashSet<>();

  SignReader(Workspace workspace, Backend backend) {
    this.workspace = workspace;
    this.backend = backend;
  }

  @Nullable Framework of(String path) {
    try {
      Source source = workspace.read(path);
      Framework sign = Signs.of(path, source);
      return sign == Framework.TESTEZ && isLests(path, source) ? Framework.LEST : sign;
    } catch (ToolError _) {
      // Loading the spec reports this, against that spec alone.
      return null;
    }
  }

  private boolean isLests(String path, Source source) {
    return (workspace.isFile("lest.toml") && !Signs.callsTestGlobals(source.text()))
        || reachesLest(path);
  }

  private boolean reachesLest(String spec) {
    var resolver = Resolver.of(workspace, backend, new Recipe.Requires(Map.of(), null));
    var seen = new HashSet<>(List.of(spec));
    for (var waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
      String from = waiting.removeFirst();
      for (String request : RequireScanner.scan(workspace.read(from)).literals()) {
        try {
          String id = resolver.resolve(from, request);
          if (id.equals(Resolver.LEST)) {
            return true;
          } else if (!id.startsWith("@") && !withoutLest.contains(id) && seen.add(id)) {
            waiting.add(id);
          }
        } catch (Unresolved _) {
          // It may be a path through Instances, which lest does not have.
        }
      }
    }
    withoutLest.addAll(seen);
    return false;
  }
}
