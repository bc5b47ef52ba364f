package dev.troupe.report;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Counts;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.project.files.Workspace;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * lest's event log, with more fields. Each block's events stand together, and stream in plan order,
 * except that a block does not wait long behind a slow one. Suites follow one another, as readers
 * of lest's log expect, so a later suite's blocks wait.
 */
final class JsonReport implements RunListener {
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final JsonLines lines;
  private final JsonEvents events;
  private final Map<String, SuiteLog> suites = new LinkedHashMap<>();
  private @Nullable Recipe lastSuite;

  /** Set once a test has run for long; from then on blocks are written as they end. */
  private boolean isImpatient;

  private static final class SuiteLog {
    final Recipe recipe;
    final SortedMap<Integer, BlockResult> held = new TreeMap<>();
    final SortedSet<Integer> unwritten = new TreeSet<>();
    final Set<String> specs = new HashSet<>();
    Counts counts = Counts.NONE;
    boolean isOpen;
    boolean focusUsed;
    @Nullable String error;

    SuiteLog(Recipe recipe) {
      this.recipe = recipe;
    }

    void add(BlockResult block) {
      counts = counts.plus(block.tests());
      focusUsed |= block.focusUsed();
      error = block.isBroken() ? block.ending().detail() : error;
    }
  }

  JsonReport(Console console) {
    lines = new JsonLines(console);
    events = new JsonEvents(lines);
  }

  @Override
  public void planned(Workspace workspace, Plan plan) {
    List<Block> blocks = plan.blocks();
    for (Block block : blocks) {
      SuiteLog suite =
          suites.computeIfAbsent(block.recipe().suite(), _ -> new SuiteLog(block.recipe()));
      suite.unwritten.add(block.id());
      block.targets().forEach(target -> suite.specs.add(target.path()));
    }
    advance();
  }

  @Override
  public void blockFinished(BlockResult result) {
    requireNonNull(suites.get(result.block().recipe().suite()))
        .held
        .put(result.block().id(), result);
    advance();
  }

  @Override
  public void stillRunning(List<Running> running) {
    if (!running.isEmpty() && running.getFirst().elapsed().compareTo(PATIENCE) > 0) {
      isImpatient = true;
      advance();
    }
  }

  @Override
  public void finished(RunResult result) {
    for (BlockResult block : result.blocks()) {
      for (TestResult test : block.tests()) {
        for (Failure.Mismatch mismatch : test.snapshots().leftover()) {
          events.leftover(lastSuite, test.test().spec(), mismatch);
        }
      }
    }
    if (!result.blocks().isEmpty() || result.errors().isEmpty()) {
      events.summary(result);
    }
    result.notes().forEach(note -> events.note(note.text()));
    lines.flush();
  }

  private void advance() {
    for (var waiting = suites.values().iterator(); waiting.hasNext(); waiting.remove()) {
      SuiteLog suite = waiting.next();
      if (!suite.isOpen) {
        suite.isOpen = true;
        lastSuite = suite.recipe;
        events.suiteStarted(suite.recipe, suite.specs.size());
      }
      while (!suite.held.isEmpty()
          && (isImpatient || suite.held.firstKey().equals(suite.unwritten.first()))) {
        var next = suite.held.pollFirstEntry();
        suite.unwritten.remove(next.getKey());
        suite.add(next.getValue());
        events.block(next.getValue());
      }
      if (!suite.unwritten.isEmpty()) {
        break;
      } else if (suite.error != null) {
        events.suiteBroke(suite.recipe, suite.error);
      }
      events.suiteEnded(suite.recipe, suite.counts, suite.focusUsed);
    }
    lines.flush();
  }
}
