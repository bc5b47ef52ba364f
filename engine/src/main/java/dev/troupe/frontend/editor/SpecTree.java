package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.lunit.LunitSettings;
import dev.troupe.framework.lunit.TagRules;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The groups and tests of one spec, with ids that survive edits elsewhere in it. Groups of one name
 * are one group, since a run selects by names.
 */
final class SpecTree {
  /** A group or a test. For a group, {@code test} stands for its declaration. */
  record Entry(Message.Node node, TestCase test) {
    String id() {
      return node.id();
    }
  }

  private final String path;
  private final List<TestCase> declared;
  private final boolean isLunit;
  private final SpecInventory inventory;
  private final List<Profile> profiles;
  private final Labels labels;
  private final Map<String, Entry> byId = new LinkedHashMap<>();
  private final Map<List<String>, Entry> groups = new HashMap<>();
  private final Map<List<String>, List<Entry>> tests = new LinkedHashMap<>();
  private final Set<String> found = new HashSet<>();
  private @Nullable String error;

  SpecTree(String path, SpecInventory inventory, List<TestCase> declared) {
    SpecInventory.Spec spec = requireNonNull(inventory.specs().get(path));
    LunitSettings lunit = spec.isLunit() ? inventory.lunit() : null;
    this.path = path;
    this.declared = declared;
    isLunit = lunit != null;
    this.inventory = inventory;
    profiles = inventory.profilesOf(spec);
    labels =
        lunit == null
            ? Labels.AS_WRITTEN
            : new Labels(lunit.explorer().humanizeNames(), lunit.explorer().displayNameAsLabel());
    declared.forEach(test -> addTest(test, _ -> {}));
  }

  Message.Spec message() {
    List<Message.Node> nodes = byId.values().stream().map(Entry::node).toList();
    return new Message.Spec(
        path, Labels.ofSpec(path), Profile.idsOf(profiles), isLunit, error, nodes);
  }

  @Nullable String error() {
    return error;
  }

  void fail(@Nullable String reason) {
    error = reason;
  }

  boolean has(String id) {
    return byId.containsKey(id);
  }

  Collection<Entry> entries() {
    return byId.values();
  }

  List<Entry> tests() {
    return tests.values().stream().flatMap(List::stream).toList();
  }

  TagRules.Fate fateOf(Profile profile, TestCase test, boolean isNamed) {
    if (!profiles.contains(profile)) {
      return TagRules.Fate.FOREIGN;
    }
    return isLunit ? inventory.tagRules(profile).fateOf(test, isNamed) : TagRules.Fate.RUNS;
  }

  /** The id of the group with these names, or else of the spec. */
  String groupId(List<String> names) {
    Entry group = groups.get(names);
    return group == null ? path : group.id();
  }

  /**
   * The entry for a test that a run speaks of. Namesakes are told apart by line, and then by order.
   *
   * @param taken the ids that this attempt has already given a verdict
   * @param added hears of the nodes that had to be made
   */
  Entry find(TestCase test, Set<String> taken, Consumer<Message.Node> added) {
    Entry first = null;
    for (Entry entry : tests.getOrDefault(test.names(), List.of())) {
      if (!taken.contains(entry.id())) {
        if (entry.test.line() == test.line()) {
          return entry;
        }
        first = first == null ? entry : first;
      }
    }
    return first != null ? first : addFound(test, added);
  }

  /**
   * Takes over the tests that only a run revealed, such as inherited ones and computed rows. The
   * source cannot show that they are gone, and their verdicts would go with them.
   */
  void inheritFound(SpecTree old, Set<String> except) {
    Set<List<String>> declaredTests = Set.copyOf(tests.keySet());
    Set<List<String>> declaredGroups = Set.copyOf(groups.keySet());
    for (Entry entry : old.tests()) {
      TestCase test = entry.test;
      boolean isWrittenOutRow = test.groups().size() > 1 && declaredGroups.contains(test.path());
      if (old.found.contains(entry.id())
          && !except.contains(entry.id())
          && !declaredTests.contains(test.names())
          && !isWrittenOutRow) {
        var _ = addFound(test, _ -> {});
      }
    }
  }

  /** The tests that it was made with. */
  List<TestCase> declared() {
    return declared;
  }

  private Entry addFound(TestCase test, Consumer<Message.Node> added) {
    Entry entry = addTest(test, added);
    found.add(entry.id());
    return entry;
  }

  private Entry addTest(TestCase test, Consumer<Message.Node> added) {
    List<String> names = test.names();
    String parent = path;
    for (int depth = 0; depth < test.groups().size(); depth++) {
      parent = group(test, depth, names.subList(0, depth + 1), parent, added).id();
    }
    List<Entry> namesakes = tests.computeIfAbsent(names, _ -> new ArrayList<>(1));
    Entry entry = add(test, parent, namesakes.size() + 1, added);
    namesakes.add(entry);
    return entry;
  }

  private Entry group(
      TestCase member, int depth, List<String> names, String parent, Consumer<Message.Node> added) {
    Entry known = groups.get(names);
    if (known == null) {
      // A Lunit method whose rows are computed looks like one test until it has run.
      List<Entry> previewed = isLunit ? tests.remove(names) : null;
      TestCase.Group group = member.groups().get(depth);
      var declaration =
          new TestCase(
              path, member.groups().subList(0, depth), group.name(), group.line(), group.facts());
      known = previewed != null ? previewed.getFirst() : add(declaration, parent, 1, added);
      groups.put(names, known);
    }
    return known;
  }

  private Entry add(TestCase test, String parent, int ordinal, Consumer<Message.Node> added) {
    String stem = parent + "::" + Words.line(test.name(), Integer.MAX_VALUE);
    String id = ordinal == 1 ? stem : stem + "#" + ordinal;
    for (int next = ordinal + 1; byId.containsKey(id); next++) {
      id = stem + "#" + next;
    }
    List<String> tags = Labels.tags(test);
    List<Profile> own =
        isLunit
            ? profiles.stream()
                .filter(profile -> !inventory.tagRules(profile).isForeign(test))
                .toList()
            : profiles;
    var node =
        new Message.Node(
            id,
            parent,
            labels.label(test),
            labels.description(test),
            test.line(),
            tags.isEmpty() ? null : tags,
            own.size() == profiles.size() ? null : Profile.idsOf(own));
    var entry = new Entry(node, test);
    byId.put(id, entry);
    added.accept(node);
    return entry;
  }
}
