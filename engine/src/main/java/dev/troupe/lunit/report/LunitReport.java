package dev.troupe.lunit.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.block.Backend;
import dev.troupe.block.Block;
import dev.troupe.files.Workspace;
import dev.troupe.input.Spelling;
import dev.troupe.lunit.LunitProject;
import dev.troupe.lunit.LunitRun;
import dev.troupe.lunit.LunitTargets;
import dev.troupe.report.Console;
import dev.troupe.request.RunRequest;
import dev.troupe.result.BlockResult;
import dev.troupe.result.RunListener;
import dev.troupe.result.RunResult;
import dev.troupe.result.TestResult;
import dev.troupe.result.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of {@code troupe lunit}: blocks as they go, and then the tests or a JSON summary. */
public final class LunitReport implements RunListener {
  private static final String INDENT = " ".repeat(8);

  private final Console out;
  private final Console live;
  private final RunRequest request;
  private final Backend backend;
  private final boolean json;
  private final long began = System.nanoTime();
  private final StringBuilder pending = new StringBuilder();
  private final Set<String> namedAsSlow = new HashSet<>();
  private @Nullable Workspace workspace;
  private Duration planning = Duration.ZERO;
  private int workers;
  private int exitCode = RunResult.TOOL_ERROR;

  /** With {@code json}, standard output gets the summary alone. */
  public LunitReport(Console console, RunRequest request, Backend backend, boolean json) {
    out = console;
    live = json ? console.onErrorStream() : console;
    this.request = request;
    this.backend = backend;
    this.json = json;
  }

  /** The summary of a run that could not even be asked for. */
  public static String jsonOfError(Backend backend, String error) {
    return new JsonSummary(backend, false, List.of(), error, 0, null).text(Path.of(""));
  }

  /** Known once the run has finished. */
  public int exitCode() {
    return exitCode;
  }

  @Override
  public void planned(Workspace files, List<Block> blocks) {
    workspace = files;
    planning = Duration.ofNanos(System.nanoTime() - began);
    int asked = request.workers();
    workers =
        Math.min(blocks.size(), asked > 0 ? asked : Runtime.getRuntime().availableProcessors());
    if (!blocks.isEmpty()) {
      say(
          backend.isEngine()
              ? Words.count(blocks.size(), "block") + "."
              : sizeOf(blocks.size()) + ".");
      flush();
    }
  }

  @Override
  public void blockStarted(Block block) {
    say("#" + block.id() + " started: " + LunitTargets.labelOf(block));
  }

  @Override
  public void blockFinished(BlockResult result) {
    int id = result.block().id();
    Stream.concat(
            result.output().values().stream(), result.tests().stream().map(TestResult::output))
        .flatMap(text -> Words.visible(text).lines())
        .forEach(line -> pending.append("[#").append(id).append("] ").append(line).append('\n'));
    say(
        "#%d %s %s (%s)"
            .formatted(
                id,
                BlockTally.Outcome.of(result),
                LunitTargets.labelOf(result.block()),
                seconds(BlockTally.secondsOf(result))));
  }

  @Override
  public void stillRunning(List<Running> running) {
    for (Running step : running) {
      if (step.elapsed().toSeconds() >= BlockTally.LONG_SECONDS && namedAsSlow.add(step.label())) {
        say(
            "#%d still running after %d s: %s"
                .formatted(step.block().id(), BlockTally.LONG_SECONDS, step.label()));
      }
    }
    flush();
  }

  @Override
  public void finished(RunResult result) {
    LunitRun run = workspace == null ? null : LunitRun.of(workspace);
    int slow = run == null ? 0 : run.slowLeftOut();
    List<MethodResult> tests =
        MethodResult.of(
            result.blocks().stream()
                .flatMap(block -> Unreached.fill(requireNonNull(workspace), block).stream())
                .toList());
    var errors = new ArrayList<>(result.errors());
    if (errors.isEmpty() && tests.isEmpty() && slow == 0 && !result.interrupted()) {
      errors.add(
          "no tests match; a filter is looked for in each test's file, class, method and display name");
    }
    exitCode = errors.isEmpty() || result.interrupted() ? result.exitCode() : RunResult.TOOL_ERROR;
    var tally =
        result.blocks().isEmpty() || backend.isEngine()
            ? null
            : new BlockTally(result.blocks(), workers, result.duration());
    result.notes().stream()
        .filter(note -> !note.equals(LunitRun.slowNote(slow)))
        .forEach(note -> say(note + "."));
    if (tally != null) {
      sayBlocks(tally, run == null ? null : run.project());
    }
    if (!json && (errors.isEmpty() || !tests.isEmpty())) {
      sayTests(tests, tally, result.interrupted());
    }
    if (slow > 0) {
      say("Left out " + slow + " slow test(s): add --full to run them with Lune.");
    }
    flush();
    result.shortfalls().forEach(out::failure);
    errors.forEach(out::error);
    if (json) {
      String error = errors.isEmpty() ? null : String.join("\n", errors);
      out.print(
          new JsonSummary(backend, result.interrupted(), tests, error, slow, tally)
              .text(request.project().root()));
    }
  }

  private void sayBlocks(BlockTally tally, @Nullable LunitProject project) {
    Duration compile = project == null ? Duration.ZERO : project.compileTime();
    String counts =
        Stream.of(BlockTally.Outcome.values())
            .filter(
                outcome ->
                    tally.count(outcome) > 0
                        || outcome == BlockTally.Outcome.PASS
                        || outcome == BlockTally.Outcome.FAIL)
            .map(outcome -> tally.count(outcome) + " " + outcome.word)
            .collect(Collectors.joining(", "));
    say(
        "%s in %s wall time (compile %s, discovery %s): %s."
            .formatted(
                sizeOf(tally.blocks().size()),
                seconds(tally.wall()),
                seconds(compile),
                seconds(planning.minus(compile)),
                counts));
    say(
        "longest block %s: %s; %s over %d s."
            .formatted(
                seconds(BlockTally.secondsOf(tally.longest())),
                BlockTally.labelOf(tally.longest()),
                Words.count(tally.overLong().size(), "block"),
                BlockTally.LONG_SECONDS));
    tally
        .overLong()
        .forEach(
            block ->
                say(
                    "  "
                        + seconds(BlockTally.secondsOf(block))
                        + ": "
                        + BlockTally.labelOf(block)));
  }

  private void sayTests(List<MethodResult> tests, @Nullable BlockTally tally, boolean interrupted) {
    for (MethodResult test : tests) {
      String names =
          Stream.of(test.file(), test.className(), test.methodName())
              .filter(name -> !name.isEmpty())
              .collect(Collectors.joining(" > "));
      pending.append(live.paint(styleOf(test.status()), test.status().mark)).append("  ");
      pending.append(Words.line(names, Integer.MAX_VALUE));
      pending.append(test.elapsedMs() == null ? "\n" : " (" + test.elapsedMs() + " ms)\n");
      String details =
          requireNonNullElse(test.message(), "")
              + (test.location() == null ? "" : "\nat " + test.location());
      Words.visible(details)
          .strip()
          .lines()
          .forEach(line -> pending.append(INDENT).append(line).append('\n'));
    }
    var counts = new StringJoiner(", ");
    for (var status : MethodResult.Status.values()) {
      long count = tests.stream().filter(test -> test.status() == status).count();
      if (count > 0
          || status == MethodResult.Status.PASSED
          || status == MethodResult.Status.FAILED) {
        counts.add(count + " " + Spelling.of(status));
      }
    }
    String via =
        backend == Backend.STUDIO
            ? "Roblox Studio"
            : backend == Backend.LUNE ? "Lune" : backend.toString();
    say(
        Words.count(tests.size(), "test")
            + " via "
            + via
            + ": "
            + counts
            + (interrupted ? " (cancelled)." : "."));
    if (tally != null) {
      say(
          "%d block(s) on %d worker(s), %s wall time; longest block %s (%s)."
              .formatted(
                  tally.blocks().size(),
                  workers,
                  seconds(tally.wall()),
                  seconds(BlockTally.secondsOf(tally.longest())),
                  BlockTally.labelOf(tally.longest())));
    }
  }

  private static Console.Style styleOf(MethodResult.Status status) {
    return switch (status) {
      case PASSED -> Console.Style.GREEN;
      case SKIPPED -> Console.Style.YELLOW;
      case FAILED, ERRORED -> Console.Style.BOLD_RED;
    };
  }

  private String sizeOf(int blocks) {
    return Words.count(blocks, "block") + " on " + Words.count(workers, "worker");
  }

  private static String seconds(Duration duration) {
    return seconds(duration.toNanos() / 1e9);
  }

  private static String seconds(double seconds) {
    return Words.decimal(seconds, 1) + " s";
  }

  private void say(String line) {
    pending.append("[lunit] ").append(Words.line(line, Integer.MAX_VALUE)).append('\n');
  }

  private void flush() {
    live.print(pending.toString());
    pending.setLength(0);
  }
}
