package dev.troupe.framework.jest;

import dev.troupe.model.block.Target;
import dev.troupe.project.files.Paths;
import dev.troupe.source.rojo.RojoNode;
import dev.troupe.source.rojo.RojoTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code jest.config}, or one project written out in it, says about a part of the tree.
 *
 * @param number its place in the config, from 1
 * @param root the Instance that holds its tests, if that is in the tree
 * @param modules its set-up files and serializers
 */
record JestProject(
    String config,
    int number,
    RojoTree tree,
    @Nullable RojoNode root,
    JestPatterns patterns,
    List<String> modules) {

  /** {@code facts} are what {@code jest/config.luau} announced. */
  static JestProject of(String config, int number, RojoTree tree, Map<String, Object> facts) {
    RojoNode script = tree.locate(config);
    RojoNode root = script == null ? null : script.parent();
    if (facts.containsKey("rootDir")) {
      RojoNode named = tree.root();
      for (String name : JestPatterns.texts(facts, "rootDir")) {
        named = named == null ? null : named.child(name);
      }
      root = named == null ? root : named;
    }
    return new JestProject(
        config,
        number,
        tree,
        root,
        new JestPatterns(config, facts),
        JestPatterns.texts(facts, "modules"));
  }

  /**
   * How strongly it claims a file, or 0 if not at all. The nearest root in the tree wins, as in
   * Jest; for a file that is under none, the nearest config on disk does.
   */
  int claim(String file) {
    List<String> names = namesFromRoot(file);
    String folder = Paths.parent(config);
    if (!names.isEmpty()) {
      return Integer.MAX_VALUE - names.size();
    }
    return Paths.isWithin(file, folder) ? folder.length() + 1 : 0;
  }

  /** Whether the file is under its root in the tree. */
  boolean holds(String file) {
    return !namesFromRoot(file).isEmpty();
  }

  /** Jest matches the path in the tree, or lately the path on disk. */
  List<String> pathsOf(String file) {
    List<String> names = namesFromRoot(file);
    return names.isEmpty()
        ? List.of("/" + file, "/" + file.replaceFirst("(/init)?\\.luau?$", ""))
        : List.of("/" + file, String.join("/", names));
  }

  Target targetOf(String spec) {
    var companions = new ArrayList<>(List.of(config));
    companions.addAll(modules);
    return new Target(
        spec,
        List.of(),
        List.of(),
        Map.of(Target.COMPANIONS, companions, "jestConfig", config, "jestProject", number));
  }

  private List<String> namesFromRoot(String file) {
    var names = new ArrayList<String>();
    for (RojoNode node = tree.locate(file); node != null; node = node.parent()) {
      names.addFirst(node.name());
      if (node.equals(root)) {
        return names;
      }
    }
    return List.of();
  }
}
