package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.lunit.TagRules;
import dev.troupe.model.block.Target;
import dev.troupe.model.request.Selection;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out from the items that an editor picked what to run, and what to show as skipped. */
final class RunChoice {

  private final Profile profile;
  private final Request.Run asked;
  private final Set<String> suites = new LinkedHashSet<>();
  private final List<Target> targets = new ArrayList<>();
  private final List<SpecTree.Entry> queued = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();

  RunChoice(SpecInventory inventory, Catalog catalog, Profile profile, Request.Run asked) {

    this.profile = profile;
    this.asked = asked;
    inventory.specs().forEach((path, spec) -> consider(path, spec, catalog.treeOf(path)));
  }

  /** Null if there is nothing for this profile to run. */
  @Nullable Selection selection() {
    // With no targets, a continuous run takes in the specs that are written later.
    boolean isEverything = asked.include().isEmpty() && asked.exclude().isEmpty();
    return targets.isEmpty()
        ? null
        : SessionContext.selection(
            List.copyOf(suites), isEverything ? List.of() : targets, profile.backend());
  }

  List<SpecTree.Entry> queued() {
    return queued;
  }

  /** The ids of the picked tests that belong to another profile. */
  List<String> skipped() {
    return skipped;
  }

  private void consider(String path, SpecInventory.Spec spec, @Nullable SpecTree tree) {
    boolean isWhole = asked.include().isEmpty() || covers(asked.include(), path);
    if (covers(asked.exclude(), path) || !(isWhole || reachesInto(asked.include(), path))) {
      return;
    }
    List<SpecTree.Entry> picked = tree == null ? List.of() : pick(tree, asked.include());
    // What was picked may be in the part that does not load, and running the spec shows why.
    isWhole |= picked.isEmpty() && (tree == null || tree.error() != null);
    List<SpecTree.Entry> dropped = tree == null ? List.of() : pick(tree, asked.exclude());
    List<Suite> holders = holders(spec, !picked.isEmpty() || asked.include().contains(path));
    Set<List<String>> pickedNames = namesOf(picked);
    Set<List<String>> droppedNames = namesOf(dropped);
    if (tree != null && !dropped.isEmpty()) {
      // A run selects by names, so a test that is hidden runs if a namesake is not.
      tree.entries().stream()
          .filter(entry -> !asked.exclude().contains(entry.id()))
          .forEach(entry -> droppedNames.remove(entry.test().names()));
    }

    var wanted = new ArrayList<SpecTree.Entry>();
    int skippedBefore = skipped.size();
    boolean hasSlow = false;
    for (SpecTree.Entry entry : tree == null ? List.<SpecTree.Entry>of() : tree.tests()) {
      List<String> names = entry.test().names();
      if (!(isWhole || isUnder(names, pickedNames, 1)) || isUnder(names, droppedNames, 1)) {
        continue;
      }
      switch (holders.isEmpty()
          ? TagRules.Fate.FOREIGN
          : requireNonNull(tree).fateOf(profile, entry.test(), isUnder(names, pickedNames, 2))) {
        case FOREIGN -> skipped.add(entry.id());
        case SLOW -> hasSlow = true;
        case RUNS -> wanted.add(entry);
      }
    }
    // A file with no known tests still runs, to show why. So do slow ones, to be counted.
    boolean hasWork =
        !wanted.isEmpty()
            || hasSlow
            || (isWhole && dropped.isEmpty() && skipped.size() == skippedBefore);
    if (hasWork && !holders.isEmpty()) {
      var target =
          new Target(path, List.of(), isWhole ? List.of() : List.copyOf(pickedNames), Map.of());
      targets.add(target.without(List.copyOf(droppedNames)));
      holders.forEach(suite -> suites.add(suite.name()));
      queued.addAll(wanted);
    }
  }

  /** Naming a spec that no default suite holds is as good as naming its suite. */
  private List<Suite> holders(SpecInventory.Spec spec, boolean isNamed) {
    List<Suite> usual = spec.suites().stream().filter(profile::runsUnasked).toList();
    return usual.isEmpty() && isNamed
        ? spec.suites().stream().filter(profile::admits).toList()
        : usual;
  }

  private static boolean covers(Set<String> ids, String path) {
    return ids.contains(path) || (!path.isEmpty() && covers(ids, Paths.parent(path)));
  }

  /** Whether any of {@code ids} is of a group or a test in the spec. */
  static boolean reachesInto(Set<String> ids, String path) {
    return ids.stream().anyMatch(id -> id.startsWith(path) && id.startsWith("::", path.length()));
  }

  private static List<SpecTree.Entry> pick(SpecTree tree, Set<String> ids) {
    return ids.isEmpty()
        ? List.of()
        : tree.entries().stream().filter(entry -> ids.contains(entry.id())).toList();
  }

  private static Set<List<String>> namesOf(List<SpecTree.Entry> entries) {
    return entries.stream()
        .map(entry -> entry.test().names())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Whether {@code paths} has the start of {@code names}, at least {@code depth} of them long. */
  private static boolean isUnder(List<String> names, Set<List<String>> paths, int depth) {
    return !paths.isEmpty()
        && IntStream.rangeClosed(depth, names.size())
            .anyMatch(length -> paths.contains(names.subList(0, length)));
  }
}
