package dev.troupe.backend.cloud;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.backend.bundle.Bundle;
import dev.troupe.backend.bundle.BundleDelivery;
import dev.troupe.backend.bundle.BundleOutput;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Host;
import dev.troupe.model.block.Recipe;
import dev.troupe.pipeline.worker.LeasedBlocks;
import dev.troupe.pipeline.worker.Worker;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Place;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs each lease as one task. A block that began in a task never runs again, since the place's
 * data stores are live. Thread-safe, so that one of these can be hired several times.
 */
final class CloudWorker implements Worker {
  private static final int MAX_SCRIPT_BYTES = 4_000_000;
  private static final int MAX_INPUT_BYTES = 100 << 20;
  private static final Duration LONGEST_TASK = Duration.ofMinutes(5);

  /** What a task gets beyond the limits of its specs. */
  private static final Duration TASK_SLACK = Duration.ofMinutes(1);

  private static final Duration QUEUE_LIMIT = Duration.ofMinutes(2);

  private final WorkerGroup.Run run;
  private final OpenCloud cloud;
  private final CloudAccount account;
  private final PlaceVersions versions;

  /** The suites that the service has failed, so that each of their specs need not find that out. */
  private final Map<String, String> failures = new ConcurrentHashMap<>();

  private final Set<String> noted = ConcurrentHashMap.newKeySet();

  CloudWorker(WorkerGroup.Run run, CloudAccount account, OpenCloud cloud, PlaceVersions versions) {
    this.account = account;
    this.run = run;
    this.cloud = cloud;
    this.versions = versions;
  }

  @Override
  public void work(LeasedBlocks leased) {
    List<Block> blocks = Bundle.alike(leased.waiting());
    if (blocks.isEmpty()) {
      return;
    }
    String suite = blocks.getFirst().recipe().suite();
    if (!failures.containsKey(suite)) {
      try {
        Bundle bundle = fitting(blocks);
        if (fits(bundle)) {
          runTask(leased, run.project().placeOf(suite), bundle);
        } else {
          leased.keep(bundle.blocks());
          BundleOutput.endWaiting(leased, tooLarge(bundle));
        }
        return;
      } catch (ToolError e) {
        failures.putIfAbsent(suite, String.valueOf(e.getMessage()));
      }
    }
    leased.keep(blocks);
    BundleOutput.endWaiting(leased, Ending.broken(requireNonNull(failures.get(suite))));
  }

  /** A bundle of as many of the blocks as the limit on a script allows, and at least one. */
  private Bundle fitting(List<Block> blocks) {
    Block first = blocks.getFirst();
    // The place may be older than the project, so only a lest spec that is never packed trusts it.
    BundleDelivery.Mapped mapped =
        blocks.size() == 1
                && first.recipe().host() != Host.ROBLOX
                && first.placement().lock() != null
            ? BundleDelivery.Mapped.TRUSTED
            : BundleDelivery.Mapped.CARRIED;
    Bundle bundle = bundle(blocks, mapped, false);
    if (!fits(bundle)) {
      bundle = bundle(blocks, mapped, true);
    }
    return fits(bundle) || blocks.size() == 1
        ? bundle
        : fitting(blocks.subList(0, blocks.size() / 2));
  }

  private static boolean fits(Bundle bundle) {
    return bundle.size() <= MAX_SCRIPT_BYTES && bundle.input().length <= MAX_INPUT_BYTES;
  }

  private void noteOnce(String note) {
    if (noted.add(note)) {
      run.notes().accept(note);
    }
  }

  private static Ending tooLarge(Bundle bundle) {
    return Ending.broken(
        "%s and its modules are too large: Open Cloud takes 4 MB of modules that are over 200 KB each, and 100 MiB of smaller ones; split or unmap the largest, or use the studio backend"
            .formatted(bundle.blocks().getFirst().label()));
  }

  private Bundle bundle(List<Block> blocks, BundleDelivery.Mapped mapped, boolean usesInput) {
    return new Bundle(
        run.workspace(),
        blocks,
        new BundleDelivery(
            BundleDelivery.Outlet.RESULT,
            BundleDelivery.treeOf(run.workspace(), blocks.getFirst().recipe()),
            mapped,
            Map.of("startWithinSeconds", timeoutOf(blocks).toSeconds() / 2, "mayAdd", true)),
        usesInput);
  }

  /** Without a limit of its own, a spec may hold any number of slow tests. */
  private static Duration timeoutOf(List<Block> blocks) {
    if (!blocks.getFirst().recipe().options().containsKey(Recipe.LIMITS_WHOLE_SPEC)) {
      return LONGEST_TASK;
    }
    long millis =
        blocks.stream()
            .mapToLong(block -> block.targets().size() * block.recipe().timeoutMs())
            .sum();
    return Collections.min(List.of(TASK_SLACK.plusMillis(millis), LONGEST_TASK));
  }

  private void runTask(LeasedBlocks leased, Place place, Bundle bundle) {
    var bundleOutput = new BundleOutput(leased, bundle);
    Duration timeout = timeoutOf(bundle.blocks());
    String path =
        cloud.create(
            place,
            place.file() == null ? null : versions.of(place, run, account, cloud),
            bundle.script(),
            bundle.input(),
            timeout);
    if (place.file() == null) {
      versions
          .lastUploaded(place, account)
          .filter(version -> path.contains("/versions/" + version + "/"))
          .ifPresent(
              version ->
                  noteOnce(
                      "with no [place] file, specs run in the place's latest save: version %d, which Troupe uploaded"
                          .formatted(version)));
    }
    JsonNode task = awaitEnd(path, timeout.plus(QUEUE_LIMIT));
    String state = task.path("state").asText();
    if (state.equals("COMPLETE")) {
      task.path("output")
          .path("results")
          .path(0)
          .forEach(line -> bundleOutput.accept(line.asText()));
      if (!bundleOutput.hasEnded()) {
        bundleOutput.endAll(
            Ending.broken("the task's results were cut short; Open Cloud returns at most 4 MB"));
      }
      return;
    }
    cloud.logs(path).forEach(bundleOutput::accept);
    String code = task.path("error").path("code").asText(state);
    if (code.equals("DEADLINE_EXCEEDED") && bundleOutput.isInBlock()) {
      // The log loses only its oldest lines, so the blocks after this one never began.
      bundleOutput.end(
          Ending.timedOut("the task ran out of its %d s here".formatted(timeout.toSeconds())));
    } else {
      bundleOutput.endAll(
          Ending.broken(
              "the Open Cloud task ended as %s %s"
                      .formatted(code, task.path("error").path("message").asText())
                      .strip()
                  + bundleOutput.lastWords()));
    }
  }

  private JsonNode awaitEnd(String path, Duration limit) {
    for (var wait = new BoundedWait(limit, run.over()); wait.backOff(Duration.ZERO); ) {
      JsonNode task = cloud.task(path);
      if (!Set.of("QUEUED", "PROCESSING").contains(task.path("state").asText())) {
        return task;
      }
    }
    throw new ToolError(
        "the Open Cloud task %s had not ended after %d s; the service may be busy, so try again later"
            .formatted(path, limit.toSeconds()));
  }
}
