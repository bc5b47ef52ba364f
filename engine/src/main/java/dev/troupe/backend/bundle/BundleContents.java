package dev.troupe.backend.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.backend.harness.Harness;
import dev.troupe.backend.harness.Questions;
import dev.troupe.backend.harness.Values;
import dev.troupe.luau.LuauException;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Host;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Source;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.graph.RequireGraph;
import dev.troupe.source.rojo.DataModules;
import dev.troupe.source.rojo.FileKind;
import dev.troupe.source.syntax.Chunks;
import dev.troupe.source.syntax.SourceFacts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files that a bundle carries, and where each one's literal requires lead. */
final class BundleContents {
  private static final String ALIAS = "@troupe/";

  private final Workspace workspace;
  private final PlaceModules manifest;
  private final BundleDelivery.Mapped mapped;
  private final Questions questions;
  private final boolean livesInTree;
  private final Map<String, byte[]> chunks = new LinkedHashMap<>();
  private final Map<String, Map<String, Object>> links = new HashMap<>();
  private final Set<String> harness = new HashSet<>();
  private final Set<String> visited = new HashSet<>();
  private final Deque<String> waiting = new ArrayDeque<>();

  BundleContents(
      Workspace workspace,
      List<Block> blocks,
      PlaceModules manifest,
      BundleDelivery.Mapped mapped) {
    this.workspace = workspace;
    this.manifest = manifest;
    this.mapped = mapped;
    questions = new Questions(workspace, blocks.getFirst());
    livesInTree = blocks.getFirst().recipe().host() == Host.ROBLOX;
    List.of("engine/locations", "backends/engine", "hosts/engine")
        .forEach(name -> addHarness(ALIAS + name));

    var roots = new LinkedHashSet<String>();
    for (Block block : blocks) {
      addHarness(ALIAS + "frameworks/" + block.recipe().framework());
      roots.addAll(RequireGraph.rootsOf(block.recipe(), block.targets()));
    }
    roots.removeIf(path -> !Paths.isLuau(path));
    // As in lest, a spec and its framework never come from the place.
    for (String root : livesInTree ? Set.<String>of() : roots) {
      carry(root);
    }
    waiting.addAll(roots);
    // No scan can follow a require by Instance, so any module of the tree may be needed.
    if (livesInTree || mapped != BundleDelivery.Mapped.TRUSTED) {
      waiting.addAll(manifest.modules().keySet());
    }
    while (!waiting.isEmpty()) {
      visit(waiting.removeFirst());
    }
  }

  /** Luau source by file. */
  Map<String, byte[]> chunks() {
    return chunks;
  }

  Map<String, Map<String, Object>> links() {
    return links;
  }

  boolean isHarness(String file) {
    return harness.contains(file);
  }

  private void addHarness(String module) {
    if (module.startsWith(ALIAS) && harness.add(Harness.fileOf(module))) {
      var source = new Source(Harness.sourceOf(module));
      chunks.put(Harness.fileOf(module), source.bytes());
      SourceFacts.of(source).requiredStrings().forEach(this::addHarness);
    }
  }

  private void visit(String file) {
    if (!visited.add(file)) {
      return;
    }
    FileKind kind = manifest.modules().get(file);
    if (kind != null && kind.isData()) {
      // Rojo writes the source of these itself, so only carrying them makes sure they are current.
      if (mapped != BundleDelivery.Mapped.TRUSTED) {
        chunks.put(file, returning(LuauLiteral.of(DataModules.read(workspace, file, kind))));
      }
      return;
    } else if (kind == null || mapped == BundleDelivery.Mapped.CARRIED) {
      carry(file);
    }
    // What lest leaves to the place resolves its requires as the engine does.
    if (livesInTree || kind == null || chunks.containsKey(file)) {
      SourceFacts.of(workspace.read(file))
          .requiredStrings()
          .forEach(request -> link(file, request));
    }
  }

  /** One file that does not compile must fail only what loads it, and not the whole script. */
  private void carry(String file) {
    Source source = workspace.read(file);
    String problem = Chunks.of(source).syntaxError();
    chunks.put(
        file,
        problem == null
            ? source.bytes()
            : returning("error(" + LuauLiteral.of(file + ":" + problem) + ", 0)"));
  }

  private void link(String from, String request) {
    Object target;
    try {
      String id =
          String.valueOf(
              questions.answer(new Values(List.of("resolve", from, request))).getFirst());
      if (!id.startsWith("@")) {
        waiting.add(id);
      }
      target = id;
    } catch (LuauException e) {
      target = Map.of("reason", String.valueOf(e.getMessage()));
    }
    links.computeIfAbsent(from, _ -> new HashMap<>()).put(request, target);
  }

  private static byte[] returning(String expression) {
    return ("return " + expression).getBytes(UTF_8);
  }
}
