package dev.troupe.pipeline.snapshot;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.Frameworks;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Target;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.SnapshotCounts;
import dev.troupe.model.result.TestResult;
import dev.troupe.pipeline.diff.LineDiff;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run's snapshots. It compares as blocks end, and writes each changed file once, at the end.
 */
public final class SnapshotBook {
  /** What lest, and Troupe up to 0.2.0, stored in place of a value or a byte. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?<=^|[=,{] )<(?:buffer|userdata|[A-Z]\\w*)>(?=$|,| })|\\uFFFD");

  private final Workspace workspace;
  private final Frameworks frameworks;
  private final boolean update;
  private final boolean mayAdd;
  private final Map<String, Page> pages = new TreeMap<>();
  private final Set<String> errors = new LinkedHashSet<>();
  private int passed;
  private int failed;

  /** One file, and what this run knows about it. */
  private static final class Page {
    final String spec;
    final SnapshotFile file;
    final Map<String, String> stored = new HashMap<>();
    final Map<String, String> taken = new HashMap<>();
    final Map<String, String> changes = new HashMap<>();

    /** The key prefixes of tests that were skipped or stopped early. */
    final Set<String> unfinished = new HashSet<>();

    /** The suites in which the whole spec ran. */
    final Set<String> witnesses = new HashSet<>();

    @Nullable ToolError damage;

    Page(String spec, SnapshotFile file) {
      this.spec = spec;
      this.file = file;
      try {
        stored.putAll(file.read());
      } catch (ToolError e) {
        damage = e;
      }
    }

    /** The stored keys that belong to no test, in a file whose spec was seen whole. */
    List<String> unused() {
      var keys = new TreeSet<>(stored.keySet());
      keys.removeAll(taken.keySet());
      for (String prefix : unfinished) {
        for (String key = keys.ceiling(prefix);
            key != null && key.startsWith(prefix);
            key = keys.higher(key)) {
          keys.remove(key);
        }
      }
      return List.copyOf(keys);
    }
  }

  /** Under CI a snapshot that is not stored fails, unless {@code update} is set. */
  public SnapshotBook(Workspace workspace, Frameworks frameworks, boolean update, boolean isCi) {
    this.frameworks = frameworks;
    this.workspace = workspace;
    this.update = update;
    mayAdd = update || !isCi;
  }

  /**
   * Fails the tests whose snapshots do not match. It records nothing, as the block may run again.
   */
  public BlockResult judge(BlockResult block) {
    var tests = new ArrayList<>(block.tests());
    var seen = new HashSet<String>();
    for (int i = 0; i < tests.size(); i++) {
      TestResult test = tests.get(i);
      if (test.snapshots().taken().isEmpty()) {
        continue;
      }
      var mismatches = new ArrayList<Failure.Mismatch>();
      Page page = pageOf(block, test.test().spec());
      for (var snapshot : test.snapshots().taken()) {
        boolean isRepeat = !seen.add(page.spec + "\0" + snapshot.key());
        var mismatch = compare(page, snapshot, isRepeat, block.block().seeding() != null);
        if (mismatch != null) {
          mismatches.add(mismatch);
        }
      }
      tests.set(i, mismatches.isEmpty() ? test : test.withMismatches(mismatches));
    }
    return block.with(tests);
  }

  /** Takes in a judged block, once its result is final. */
  public void record(BlockResult block) {
    for (Target target : block.block().targets()) {
      List<TestResult> tests = block.testsOf(target);
      String file = fileOf(block, target.path()).path();
      if (pages.containsKey(file) || workspace.isFile(file)) {
        Page page = pageOf(block, target.path());
        tests.forEach(test -> record(page, test));
        // A spec that declares nothing has more likely returned early than lost all its tests.
        if (block.ranWhole(target)
            && !tests.isEmpty()
            && tests.stream().noneMatch(test -> test.test().isFault())) {
          page.witnesses.add(block.block().recipe().suite());
        }
      }
    }
  }

  /**
   * Writes what changed. A key is obsolete only if every suite that holds its spec ran all of it.
   */
  public SnapshotCounts save(List<Suite> suites) {
    int written = 0;
    int updated = 0;
    int obsolete = 0;
    for (Page page : pages.values()) {
      boolean isSeenWhole =
          !page.witnesses.isEmpty()
              && suites.stream()
                  .allMatch(
                      suite -> page.witnesses.contains(suite.name()) || !suite.holds(page.spec));
      List<String> unused = isSeenWhole ? page.unused() : List.of();
      try {
        if (!page.changes.isEmpty() || (update && !unused.isEmpty())) {
          page.file.change(page.changes, update ? unused : List.of());
        }
        int replaced =
            (int) page.changes.keySet().stream().filter(page.stored::containsKey).count();
        updated += replaced;
        written += page.changes.size() - replaced;
        obsolete += unused.size();
      } catch (ToolError e) {
        errors.add(String.valueOf(e.getMessage()));
      }
    }
    return new SnapshotCounts(
        passed, failed, written, updated, update ? 0 : obsolete, update ? obsolete : 0);
  }

  /** The snapshot files whose spec is gone. */
  public List<String> orphans(List<Suite> suites) {
    return OrphanSnapshots.find(workspace, frameworks, suites);
  }

  /** The files that could not be read or written, as tool errors. */
  public List<String> errors() {
    return List.copyOf(errors);
  }

  private Failure.@Nullable Mismatch compare(
      Page page, Event.SnapshotTaken snapshot, boolean isRepeat, boolean isSeeded) {
    String key = snapshot.key();
    String stored = page.stored.get(key);
    String earlier = page.taken.getOrDefault(key, snapshot.text());
    boolean varies = !earlier.equals(snapshot.text());
    if (page.damage != null) {
      errors.add(String.valueOf(page.damage.getMessage()));
      return new Failure.Mismatch(key, "the snapshot file cannot be read\n", null);
    } else if (isRepeat || (varies && !isSeeded)) {
      return new Failure.Mismatch(
          key,
          "duplicate snapshot key: it was already taken in this run; give each call its own hint\n",
          null);
    } else if (varies && mayAdd && (stored == null || update)) {
      // Where a value is stored and stays, each seed answers to that alone, so that it replays.
      return new Failure.Mismatch(
          key,
          "the value differs from one seed to another\n" + LineDiff.whole(earlier, snapshot.text()),
          null);
    } else if (stored == null) {
      return mayAdd
          ? null
          : new Failure.Mismatch(
              key,
              "no snapshot is stored, and none is written in CI; run troupe locally and commit the file, or pass -u\n",
              null);
    } else if (update || stored.equals(snapshot.text())) {
      return null;
    } else if (firstDiffersAtPlaceholder(stored, snapshot.text())) {
      return new Failure.Mismatch(
          key,
          "the stored snapshot has a placeholder that matched any value; check the value, then run with -u\n"
              + LineDiff.whole(stored, snapshot.text()),
          null);
    }
    return new Failure.Mismatch(
        key,
        LineDiff.whole(stored, snapshot.text()),
        new Failure.Difference(stored, snapshot.text(), null));
  }

  private static boolean firstDiffersAtPlaceholder(String stored, String taken) {
    Matcher placeholder = PLACEHOLDER.matcher(stored);
    return placeholder.find()
        && taken.startsWith(stored.substring(0, placeholder.start()))
        && !taken.startsWith(placeholder.group(), placeholder.start());
  }

  private void record(Page page, TestResult test) {
    Failure failure = test.failure();
    boolean onlyMismatched = failure != null && failure.type() == Failure.Type.SNAPSHOT;
    if (!test.passed() && !onlyMismatched) {
      page.unfinished.add(page.file.format().keyPrefix(test.test()));
    }
    List<Failure.Mismatch> mismatches =
        onlyMismatched ? requireNonNull(failure).mismatches() : test.snapshots().leftover();
    Set<String> refused =
        mismatches.stream().map(Failure.Mismatch::key).collect(Collectors.toSet());
    for (var snapshot : test.snapshots().taken()) {
      String stored = page.stored.get(snapshot.key());
      boolean isFirst = page.taken.putIfAbsent(snapshot.key(), snapshot.text()) == null;
      if (refused.contains(snapshot.key())) {
        failed++;
      } else if (!isFirst || snapshot.text().equals(stored)) {
        passed++;
      } else {
        page.changes.put(snapshot.key(), snapshot.text());
      }
    }
  }

  private Page pageOf(BlockResult block, String spec) {
    SnapshotFile file = fileOf(block, spec);
    return pages.computeIfAbsent(file.path(), _ -> new Page(spec, file));
  }

  private SnapshotFile fileOf(BlockResult block, String spec) {
    return SnapshotFile.of(workspace, frameworks.snapshotsOf(block.block().recipe()), spec);
  }
}
