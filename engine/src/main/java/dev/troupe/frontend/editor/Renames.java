package dev.troupe.frontend.editor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Guesses what an edit has renamed, for a click on a button that was drawn before it. */
final class Renames {
  private Renames() {}

  /**
   * The ids that only {@code before} has, each with the one that took its place. Where the siblings
   * that went and those that came differ in number, their parent stands for them, so that whichever
   * was meant does run.
   */
  static Map<String, String> between(Message.Spec before, Message.Spec after) {
    Set<String> oldIds = idsOf(before);
    Set<String> newIds = idsOf(after);
    Map<String, List<Message.Node>> went = byParent(before, newIds);
    Map<String, List<Message.Node>> came = byParent(after, oldIds);
    var successors = new HashMap<String, String>();
    var placed = new HashMap<String, Integer>();
    for (Message.Node node : before.nodes()) {
      if (!newIds.contains(node.id())) {
        String parent = successors.getOrDefault(node.parent(), node.parent());
        int gone = went.getOrDefault(node.parent(), List.of()).size();
        int place = placed.merge(node.parent(), 1, Integer::sum) - 1;
        List<Message.Node> added = came.getOrDefault(parent, List.of());
        successors.put(node.id(), gone == added.size() ? added.get(place).id() : parent);
      }
    }
    return successors;
  }

  private static Set<String> idsOf(Message.Spec spec) {
    return spec.nodes().stream().map(Message.Node::id).collect(Collectors.toSet());
  }

  private static Map<String, List<Message.Node>> byParent(Message.Spec spec, Set<String> except) {
    return spec.nodes().stream()
        .filter(node -> !except.contains(node.id()))
        .collect(Collectors.groupingBy(Message.Node::parent));
  }
}
