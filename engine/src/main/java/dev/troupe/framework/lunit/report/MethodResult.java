package dev.troupe.framework.lunit.report;

import dev.troupe.framework.lunit.LunitTests;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.report.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one test method, onto which its rows are folded.
 *
 * @param location where it failed, in the TypeScript
 * @param elapsedMs for a test that passed or failed
 */
record MethodResult(
    String file,
    String className,
    String methodName,
    @Nullable String displayName,
    Status status,
    @Nullable String message,
    @Nullable Location location,
    @Nullable Long elapsedMs) {

  enum Status {
    PASSED("PASS"),
    FAILED("FAIL"),
    SKIPPED("SKIP"),
    ERRORED("ERR ");

    final String mark;

    Status(String mark) {
      this.mark = mark;
    }
  }

  /** In plan order, and within a file in the order of its source. */
  static List<MethodResult> of(List<TestResult> results) {
    var files = new LinkedHashMap<String, List<TestResult>>();
    results.forEach(
        result -> files.computeIfAbsent(result.test().spec(), _ -> new ArrayList<>()).add(result));
    var methods = new LinkedHashMap<List<Object>, List<TestResult>>();
    files.forEach(
        (file, tests) ->
            tests.stream()
                .sorted(Comparator.comparingInt(result -> result.test().line()))
                .forEach(
                    result ->
                        methods
                            .computeIfAbsent(
                                List.of(file, LunitTests.methodOf(result.test())),
                                _ -> new ArrayList<>())
                            .add(result)));
    return methods.values().stream().map(MethodResult::folded).toList();
  }

  private static MethodResult folded(List<TestResult> rows) {
    TestCase test = rows.getFirst().test();
    List<TestResult> failed = rows.stream().filter(TestResult::failed).toList();
    Status status;
    if (failed.isEmpty()) {
      status = rows.stream().allMatch(TestResult::skipped) ? Status.SKIPPED : Status.PASSED;
    } else {
      boolean isErrored =
          failed.stream()
              .allMatch(
                  row -> row.verdict() instanceof TestResult.Failed verdict && verdict.errored());
      status = isErrored ? Status.ERRORED : Status.FAILED;
    }
    String message =
        (status == Status.SKIPPED ? rows : failed)
            .stream()
                .map(MethodResult::messageOf)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("\n"));
    boolean ran = status == Status.PASSED || status == Status.FAILED;
    List<String> names = LunitTests.methodOf(test);
    return new MethodResult(
        test.spec(),
        test.isFault() ? "" : names.getFirst(),
        names.getLast(),
        LunitTests.displayNameOf(test),
        status,
        message.isEmpty() ? null : message,
        failed.isEmpty() ? null : Location.of(failed.getFirst()),
        ran ? Math.round(rows.stream().mapToDouble(TestResult::ms).sum()) : null);
  }

  private static @Nullable String messageOf(TestResult result) {
    return switch (result.verdict()) {
      case TestResult.Failed failed -> failed.failure().message();
      case TestResult.Skipped skipped -> skipped.reason();
      case TestResult.Passed _, TestResult.Listed _ -> null;
    };
  }
}
