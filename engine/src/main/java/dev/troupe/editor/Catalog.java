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

  /** Sets the tests of a spec. */
  void put(Inventory inventory, String spec, List<TestCase> tests) {
    replace(spec, new SpecTree(spec, inventory, tests));
  }

  /** A spec that cannot be listed, perhaps being half typed, keeps the tests that it last had. */
  void keep(Inventory inventory, String spec, @Nullable String error) {
    SpecTree old = trees.get(spec);
    List<TestCase> tests =
        old == null ? List.of() : old.tests().stream().map(SpecTree.Entry::test).toList();
    var tree = new SpecTree(spec, inventory, tests);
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

  private void replace(String spec, SpecTree tree) {
    SpecTree old = trees.put(spec, tree);
    Message.Spec message = tree.message();
    if (old == null || !old.message().equals(message)) {
      channel.send(message);
    }
  }
}
