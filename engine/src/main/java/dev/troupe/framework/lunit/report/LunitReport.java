package dev.troupe.framework.lunit.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.troupe.framework.lunit.SlowTestsLeftOut;
import dev.troupe.input.Spelling;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.plan.Plan;
import dev.troupe.model.request.RunRequest;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Workspace;
import dev.troupe.report.Console;
import java.nio.file.Path;
import java.util.List;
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
  private final BlockLog log;
  private final StringBuilder pending = new StringBuilder();
  private @Nullable Workspace workspace;

  /** With {@code json}, standard output gets the summary alone. */
  public LunitReport(Console console, RunRequest request, Backend backend, boolean json) {
    out = console;
    live = json ? console.onErrorStream() : console;
    this.request = request;
    this.backend = backend;
    this.json = json;
    log = new BlockLog(request, line -> pending.append(line).append('\n'));
  }

  /** The summary of a run that could not even be asked for. */
  public static String jsonOfError(Backend backend, String error) {
    return new JsonSummary(backend, false, List.of(), error, 0, null).text(Path.of(""));
  }

  @Override
  public void planned(Workspace files, Plan plan) {
    workspace = files;
    log.planned(files, plan);
    flush();
  }

  @Override
  public void blockStarted(Block block) {
    log.blockStarted(block);
  }

  @Override
  public void blockFinished(BlockResult result) {
    int id = result.block().id();
    Stream.of(
            result.output().values().stream(),
            result.tests().stream().map(TestResult::output),
            result.doubts().stream()
                .map(doubt -> "DOUBT: " + doubt.subject() + ": " + doubt.text()))
        .flatMap(texts -> texts)
        .flatMap(text -> Words.visible(text).lines())
        .forEach(line -> pending.append("[#").append(id).append("] ").append(line).append('\n'));
    log.blockFinished(result);
  }

  @Override
  public void noted(String note) {
    log.say(note + ".");
    flush();
  }

  @Override
  public void stillRunning(List<Running> running) {
    log.stillRunning(running);
    flush();
  }

  @Override
  public void finished(RunResult result) {
    int slow = SlowTestsLeftOut.countIn(result.notes());
    List<MethodResult> tests =
        MethodResult.of(
            result.blocks().stream()
                .flatMap(block -> UnreachedTests.fill(requireNonNull(workspace), block).stream())
                .toList());
    List<String> errors = result.errors();
    BlockTally tally = log.tally(result);
    result.notes().stream()
        .filter(note -> !(note instanceof SlowTestsLeftOut))
        .forEach(note -> log.say(note.text() + "."));
    log.finished(result);
    if (!json && (errors.isEmpty() || !tests.isEmpty())) {
      sayTests(tests, tally, result.interrupted());
    }
    if (slow > 0) {
      log.say("Left out " + slow + " slow test(s): add --full to run them with Lune.");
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
    log.say(
        Words.count(tests.size(), "test")
            + " via "
            + via
            + ": "
            + counts
            + (interrupted ? " (cancelled)." : "."));
    if (tally != null) {
      log.recap(tally);
    }
  }

  private static Console.Style styleOf(MethodResult.Status status) {
    return switch (status) {
      case PASSED -> Console.Style.GREEN;
      case SKIPPED -> Console.Style.YELLOW;
      case FAILED, ERRORED -> Console.Style.BOLD_RED;
    };
  }

  private void flush() {
    live.print(pending.toString());
    pending.setLength(0);
  }
}
