package dev.troupe.frontend.editor;

import dev.troupe.model.result.Coverage;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.report.Location;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the editor has been told of one run. It sees to it that no test is left waiting. */
final class RunSheet {
  private final Channel channel;
  private final FreshVerdicts fresh;
  private final String run;
  private final FreshVerdicts.Span span = new FreshVerdicts.Span();

  /** The ids that have been queued or started, and have no verdict, by spec. */
  private final Map<String, Set<String>> waiting = new HashMap<>();

  /** The tests that have been shown as running, and the specs that have given a verdict. */
  private final Set<String> begun = new HashSet<>();

  /** Why the tests of a spec could not run. */
  private final Map<String, Message.Finding> faults = new HashMap<>();

  private Message.@Nullable Began unannounced;
  private boolean isOver;

  /** With a {@code began}, the editor hears nothing of the run unless it is announced. */
  RunSheet(Channel channel, FreshVerdicts fresh, String run, Message.@Nullable Began began) {
    this.channel = channel;
    this.fresh = fresh;
    this.run = run;
    unannounced = began;
  }

  String run() {
    return run;
  }

  void announce() {
    Message began = unannounced;
    unannounced = null;
    if (began != null) {
      tell(began);
    }
  }

  void queue(List<SpecTree.Entry> tests) {
    tests.forEach(entry -> await(entry.test().spec(), entry.id()));
    if (!tests.isEmpty()) {
      tell(new Message.Queued(run, tests.stream().map(SpecTree.Entry::id).toList()));
    }
  }

  void running(String spec, String id) {
    await(spec, id);
    begun.add(id);
    tell(new Message.Running(run, id));
  }

  void skip(String id) {
    tell(new Message.Result(run, id, Message.Status.SKIPPED, null, null));
  }

  void settle(String id, TestResult result) {
    TestCase test = result.test();
    fresh.note(test.spec(), id, span);
    begun.add(test.spec());
    waitingIn(test.spec()).remove(id);
    // A test that was queued may have turned out to be the group of its rows.
    waitingIn(test.spec()).remove(id.substring(0, Math.max(id.lastIndexOf("::"), 0)));
    print(id, result.output());
    if (result.verdict() instanceof TestResult.Failed failed) {
      List<Message.Finding> findings = FailureMarkers.of(result, failed);
      if (test.isFault()) {
        faults.putIfAbsent(test.spec(), findings.getFirst());
      }
      String name = String.join(" › ", test.names());
      print(
          id, "✗ %s (%s)\n  %s\n".formatted(name, Location.of(result), failed.failure().message()));
      var status = failed.errored() ? Message.Status.ERRORED : Message.Status.FAILED;
      tell(new Message.Result(run, id, status, result.ms(), findings));
    } else if (result.passed()) {
      tell(new Message.Result(run, id, Message.Status.PASSED, result.ms(), null));
    } else {
      skip(id);
    }
  }

  void blame(String spec, String problem) {
    faults.putIfAbsent(
        spec, Message.Finding.ofSpec(spec, FailureMarkers.shown(Words.sentence(problem))));
  }

  boolean hasFault(String spec) {
    return faults.containsKey(spec);
  }

  /** The tests that were queued, and that the run has not reported. */
  Set<String> unreportedIn(String spec) {
    return Set.copyOf(waitingIn(spec));
  }

  void cover(Coverage.FileHits file) {
    tell(new Message.Covered(run, file.path(), file.hits(), file.branches(), file.functions()));
  }

  void print(@Nullable String id, String text) {
    if (!text.isEmpty()) {
      tell(new Message.Output(run, id, FailureMarkers.shown(text)));
    }
  }

  void note(String text) {
    print(null, Words.sentence(text) + "\n");
  }

  /** Gives each test that is still waiting a verdict, never a pass. Nothing is told after this. */
  void end(int exit, List<String> problems) {
    if (exit == RunResult.INTERRUPTED) {
      waiting.forEach(this::markUnfinished);
    }
    close(exit, problems, exit == RunResult.INTERRUPTED);
  }

  /** Ends a run that leaves nothing unfinished, because another takes over its tests. */
  void giveWay() {
    close(RunResult.INTERRUPTED, List.of(), false);
  }

  /** An editor draws a spec as passed if some tests did and the rest were skipped. */
  private void markUnfinished(String spec, Set<String> unreported) {
    List<String> ids = unreported.stream().filter(begun::contains).toList();
    if (ids.isEmpty() && !unreported.isEmpty() && begun.contains(spec)) {
      ids = List.of(spec);
    }
    var cause = Message.Finding.ofSpec(spec, "The run was stopped before this had finished.");
    for (String id : ids) {
      unreported.remove(id);
      tell(new Message.Result(run, id, Message.Status.ERRORED, null, List.of(cause)));
    }
  }

  private void close(int exit, List<String> problems, boolean isUnfinished) {
    for (var spec : waiting.entrySet()) {
      if (exit == RunResult.TOOL_ERROR) {
        blame(spec.getKey(), problems.getFirst());
      }
      Message.Finding cause = faults.get(spec.getKey());
      for (String id : spec.getValue()) {
        if (cause == null) {
          skip(id);
        } else {
          tell(new Message.Result(run, id, Message.Status.ERRORED, null, List.of(cause)));
        }
      }
    }
    problems.forEach(this::note);
    tell(
        new Message.Ended(
            run,
            exit,
            problems.stream().map(Words::sentence).map(FailureMarkers::shown).toList(),
            isUnfinished));
    span.end();
    isOver = true;
  }

  private void tell(Message message) {
    if (!isOver && unannounced == null) {
      channel.send(message);
    }
  }

  private void await(String spec, String id) {
    waitingIn(spec).add(id);
    fresh.note(spec, id, span);
  }

  private Set<String> waitingIn(String spec) {
    return waiting.computeIfAbsent(spec, _ -> new LinkedHashSet<>());
  }
}
