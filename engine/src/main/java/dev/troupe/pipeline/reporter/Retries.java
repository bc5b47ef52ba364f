package dev.troupe.pipeline.reporter;

import static java.util.Objects.requireNonNull;

import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Failure;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.Doubt;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins two attempts of a block. The whole block runs again from a fresh state, but only the tests
 * that failed are judged again: each test's result comes whole from one attempt.
 */
final class Retries {
  private Retries() {}

  static BlockResult merge(BlockResult earlier, BlockResult later) {
    if (later.ending().kind() == Ending.Kind.CANCELLED) {
      return earlier;
    }
    Map<String, TestResult> before = byId(earlier.tests());
    Map<String, TestResult> after = byId(later.tests());
    // A test that passed before and fails now keeps its pass, but it may have kept the step that
    // failed before, such as an afterAll, from running at all.
    boolean hidesFailure =
        after.entrySet().stream()
            .anyMatch(
                now ->
                    now.getValue().failed()
                        && before.containsKey(now.getKey())
                        && before.get(now.getKey()).passed());
    var mendedSpecs = new HashMap<String, Failure>();
    var vanished = new ArrayList<TestResult>();
    before.forEach(
        (id, result) -> {
          if (!after.containsKey(id) && result.isStandIn() && !hidesFailure) {
            mendedSpecs.put(result.test().spec(), requireNonNull(result.failure()));
          } else if (!after.containsKey(id)) {
            vanished.add(result);
          }
        });
    var merged = new ArrayList<TestResult>();
    after.forEach(
        (id, result) ->
            merged.add(better(before.get(id), result, mendedSpecs.get(result.test().spec()))));
    merged.addAll(vanished);
    // A test may keep its result from the earlier attempt, so that attempt's doubts stay.
    var doubts = new LinkedHashMap<Doubt, Doubt>();
    earlier.doubts().forEach(doubt -> doubts.put(doubt.withTimes(1), doubt));
    later.doubts().forEach(doubt -> doubts.put(doubt.withTimes(1), doubt));
    return later.with(merged).withDoubts(List.copyOf(doubts.values()));
  }

  private static TestResult better(
      @Nullable TestResult earlier, TestResult later, @Nullable Failure mendedSpec) {
    if (earlier != null && earlier.passed()) {
      return mendedSpec == null ? earlier : earlier.flakyAfter(mendedSpec);
    } else if (earlier != null && earlier.failed()) {
      return later.passed()
          ? later.flakyAfter(earlier.failure())
          : later.failed() ? later : earlier;
    }
    return later.passed() ? later.flakyAfter(mendedSpec) : later;
  }

  static Map<String, TestResult> byId(List<TestResult> tests) {
    List<String> ids = TestCase.idsOf(tests.stream().map(TestResult::test).toList());
    var results = new LinkedHashMap<String, TestResult>();
    for (int i = 0; i < ids.size(); i++) {
      results.put(ids.get(i), tests.get(i));
    }
    return results;
  }
}
