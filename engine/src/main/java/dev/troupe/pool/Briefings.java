package dev.troupe.pool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.troupe.block.Recipe;
import dev.troupe.embedded.Chunks;
import dev.troupe.files.Digest;
import dev.troupe.files.Source;
import dev.troupe.files.Workspace;
import dev.troupe.graph.RequireScanner;
import dev.troupe.input.ToolError;
import dev.troupe.luau.Chunk;
import dev.troupe.resolve.Resolver;
import dev.troupe.resolve.Unresolved;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one process has been told about a project. A source travels once for each version, and where
 * its requires lead once for each run; the result is the {@code Briefing} of {@code
 * pool/types.luau}.
 */
final class Briefings {
  private final Map<String, Digest> held = new HashMap<>();
  private final Set<String> current = new HashSet<>();

  /** A resolver belongs to one run, whose files an idle process must not keep in memory. */
  private WeakReference<Resolver> lastResolver = new WeakReference<>(null);

  /** Covers what is new of the roots and all that they require by a literal path. */
  Map<String, Object> about(List<String> roots, Workspace workspace, Recipe recipe) {
    var resolver = Resolver.of(workspace, recipe);
    boolean reset = !lastResolver.refersTo(resolver);
    if (reset) {
      current.clear();
      lastResolver = new WeakReference<>(resolver);
    }
    var links = new HashMap<String, Object>();
    var files = new HashMap<String, Object>();
    for (var waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
      String id = waiting.removeFirst();
      if (id.startsWith("@") || current.contains(id)) {
        continue;
      }
      try {
        Source source = workspace.read(id);
        Map<String, String> targets = linksOf(id, source, resolver);
        waiting.addAll(targets.values());
        links.put(id, targets);
        current.add(id);
        if (!source.digest().equals(held.put(id, source.digest()))) {
          files.put(id, fileOf(source));
        }
      } catch (ToolError _) {
        // If the module is ever loaded, the process asks for it and hears why.
      }
    }
    return Map.of("reset", reset, "links", links, "files", files);
  }

  /** The process has dropped its links. */
  void forget() {
    lastResolver.clear();
  }

  private static Map<String, String> linksOf(String id, Source source, Resolver resolver) {
    var targets = new HashMap<String, String>();
    for (String request : RequireScanner.scan(source).literals()) {
      try {
        targets.put(request, resolver.resolve(id, request));
      } catch (Unresolved _) {
        // The same goes for a require that leads nowhere.
      }
    }
    return targets;
  }

  /** The runtime compiles for itself, since our bytecode may be too new for it. */
  private static Map<String, Object> fileOf(Source source) {
    Chunk chunk = Chunks.of(source, false);
    return Map.of(
        "text",
        new String(source.bytes(), ISO_8859_1),
        "writes",
        chunk.touchesGlobals(),
        "loops",
        chunk.hasLoops());
  }
}
