package dev.troupe.frontend.editor;

import dev.troupe.input.ToolError;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Digest;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tree as the editor has been told it. Every change goes through here, and so is sent. A change
 * to a spec that the inventory lacks is ignored.
 */
final class Catalog {
  private final Channel channel;
  private final Map<String, SpecTree> trees = new HashMap<>();

  /** The tests whose last verdict was a failure, by spec and id. */
  private final Map<String, Map<String, Failed>> failures = new HashMap<>();

  /** The text of each spec when it was last loaded for its tests. */
  private final Map<String, Optional<Digest>> listedText = new HashMap<>();

  /** For each spec, the {@link Renames} of the last edit that made any. */
  private final Map<String, Map<String, String>> renames = new HashMap<>();

  private @Nullable SpecInventory inventory;

  /** {@code text} is that of its spec, as the run saw it. */
  private record Failed(TestCase test, Optional<Digest> text) {}

  Catalog(Channel channel) {
    this.channel = channel;
  }

  /** The last one that could be taken. */
  @Nullable SpecInventory inventory() {
    return inventory;
  }

  @Nullable SpecTree treeOf(String spec) {
    return trees.get(spec);
  }

  /** Whether a spec has been saved since it was listed, which the watcher may have yet to tell. */
  boolean hasNewText(String spec, Workspace files) {
    return listedText.containsKey(spec) && !textOf(spec, files).equals(listedText.get(spec));
  }

  /** The id that has taken the place of {@code id}, or else itself. */
  String successorOf(String id) {
    for (var spec : renames.entrySet()) {
      String successor = spec.getValue().get(id);
      SpecTree tree = trees.get(spec.getKey());
      if (successor != null && tree != null && !tree.has(id)) {
        return successor;
      }
    }
    return id;
  }

  /** Drops the specs that are gone. */
  void restock(SpecInventory now) {
    inventory = now;
    for (String spec : List.copyOf(trees.keySet())) {
      if (!now.specs().containsKey(spec)) {
        trees.remove(spec);
        failures.remove(spec);
        listedText.remove(spec);
        renames.remove(spec);
        channel.send(new Message.Removed(spec));
      }
    }
  }

  /**
   * Sets the tests that loading a spec gave. One that failed stays until the spec is edited:
   * another backend or another load may give other tests, and its verdict would go with it.
   */
  void list(String spec, List<TestResult> results, Workspace files) {
    listedText.put(spec, textOf(spec, files));
    replace(
        spec,
        testsOf(results),
        tree -> {
          var taken = new HashSet<String>();
          for (Failed failed : failuresIn(spec).values()) {
            if (failed.text.equals(textOf(spec, files))) {
              taken.add(tree.find(failed.test, taken, _ -> {}).id());
            }
          }
        });
  }

  /** Sets the tests of a spec, from a run of all of it. */
  void learn(String spec, List<TestResult> results) {
    List<TestCase> tests = testsOf(results);
    Set<List<String>> names = tests.stream().map(TestCase::names).collect(Collectors.toSet());
    failuresIn(spec).values().removeIf(failed -> !names.contains(failed.test.names()));
    replace(spec, tests, _ -> {});
  }

  /** Sets the tests that a spec's source shows, beside those that runs have found. */
  void preview(String spec, List<TestCase> tests) {
    replace(spec, tests, tree -> inherit(spec, tree, Set.of()));
  }

  /** Drops tests that a run once found, and that a later one did not. */
  void forget(String spec, Set<String> ids) {
    replace(spec, declaredIn(spec), tree -> inherit(spec, tree, ids));
  }

  /** A spec that cannot be listed, perhaps being half typed, keeps the tests that it last had. */
  void keep(String spec, @Nullable String error) {
    replace(
        spec,
        declaredIn(spec),
        tree -> {
          inherit(spec, tree, Set.of());
          tree.fail(error == null ? null : FailureMarkers.shown(error));
        });
  }

  /** Notes the verdict that a run on {@code files} gave. */
  void judge(String id, TestResult result, Workspace files) {
    String spec = result.test().spec();
    if (result.failed() && !result.isStandIn()) {
      failuresIn(spec).put(id, new Failed(result.test(), textOf(spec, files)));
    } else if (result.passed()) {
      failuresIn(spec).remove(id);
    }
  }

  /**
   * The id under which to show a result, which is added to the tree if need be. A failure that
   * belongs to no test goes to its group or its spec.
   */
  String idOf(TestCase test, boolean isStandIn, Set<String> taken) {
    SpecTree tree = trees.get(test.spec());
    if (tree == null || test.isFault()) {
      return test.spec();
    } else if (isStandIn) {
      return tree.groupId(test.path());
    }
    var added = new ArrayList<Message.Node>(0);
    String id = tree.find(test, taken, added::add).id();
    if (!added.isEmpty()) {
      channel.send(new Message.Found(test.spec(), added));
    }
    return id;
  }

  private Map<String, Failed> failuresIn(String spec) {
    return failures.computeIfAbsent(spec, _ -> new LinkedHashMap<>());
  }

  private List<TestCase> declaredIn(String spec) {
    SpecTree tree = trees.get(spec);
    return tree == null ? List.of() : tree.declared();
  }

  private void inherit(String spec, SpecTree tree, Set<String> except) {
    SpecTree old = trees.get(spec);
    if (old != null) {
      tree.inheritFound(old, except);
    }
  }

  private void replace(String spec, List<TestCase> tests, Consumer<SpecTree> complete) {
    if (inventory == null || !inventory.specs().containsKey(spec)) {
      return;
    }
    var tree = new SpecTree(spec, inventory, tests);
    complete.accept(tree);
    SpecTree old = trees.put(spec, tree);
    Message.Spec message = tree.message();
    Message.Spec before = old == null ? null : old.message();
    if (!message.equals(before)) {
      channel.send(message);
      Map<String, String> renamed = before == null ? Map.of() : Renames.between(before, message);
      if (!renamed.isEmpty()) {
        renames.put(spec, renamed);
      }
    }
  }

  private static List<TestCase> testsOf(List<TestResult> results) {
    return results.stream().filter(result -> !result.isStandIn()).map(TestResult::test).toList();
  }

  private static Optional<Digest> textOf(String spec, Workspace files) {
    try {
      return Optional.of(files.read(spec).digest());
    } catch (ToolError _) {
      return Optional.empty();
    }
  }
}
