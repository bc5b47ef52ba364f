package dev.troupe.editor;

import dev.troupe.result.TestCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tree as the editor has been told it. Every change goes through here, and so is sent. */
final class Catalog {
  private final Channel channel;
  private final Map<String, SpecTree> trees = new HashMap<>();

  Catalog(Channel channel) {
    this.channel = channel;
  }

  @Nullable SpecTree treeOf(String spec) {
    return trees.get(spec);
  }

  /** Sets the tests that loading a spec gave. */
  void put(Inventory inventory, String spec, List<TestCase> tests) {
    replace(spec, new SpecTree(spec, inventory, tests));
  }

  /** Sets the tests that a spec's source shows, beside those that runs have found. */
  void preview(Inventory inventory, String spec, List<TestCase> tests) {
    replace(spec, withFound(inventory, spec, tests, Set.of()));
  }

  /** Drops tests that a run once found, and that a later one did not. */
  void forget(Inventory inventory, String spec, Set<String> ids) {
    replace(spec, withFound(inventory, spec, declaredIn(spec), ids));
  }

  /** A spec that cannot be listed, perhaps being half typed, keeps the tests that it last had. */
  void keep(Inventory inventory, String spec, @Nullable String error) {
    SpecTree tree = withFound(inventory, spec, declaredIn(spec), Set.of());
    tree.fail(error == null ? null : Findings.shown(error));
    replace(spec, tree);
  }

  void retain(Set<String> specs) {
    for (String spec : List.copyOf(trees.keySet())) {
      if (!specs.contains(spec)) {
        trees.remove(spec);
        channel.send(new Message.Removed(spec));
      }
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

  private List<TestCase> declaredIn(String spec) {
    SpecTree tree = trees.get(spec);
    return tree == null ? List.of() : tree.declared();
  }

  private SpecTree withFound(
      Inventory inventory, String spec, List<TestCase> tests, Set<String> except) {
    var tree = new SpecTree(spec, inventory, tests);
    SpecTree old = trees.get(spec);
    if (old != null) {
      tree.inheritFound(old, except);
    }
    return tree;
  }

  private void replace(String spec, SpecTree tree) {
    SpecTree old = trees.put(spec, tree);
    Message.Spec message = tree.message();
    if (old == null || !old.message().equals(message)) {
      channel.send(message);
    }
  }
}
