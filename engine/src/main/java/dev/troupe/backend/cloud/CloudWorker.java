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
import dev.troupe.model.result.Words;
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
import java.util.function.ToLongFunction;

/**
 * Runs each lease as one task. A block that began in a task never runs again, since the place's
 * data stores are live. Thread-safe, so that one of these can be hired several times.
 */
final class CloudWorker implements Worker {
  private static final int MAX_SCRIPT_BYTES = 4_000_000;
  private static final Duration LONGEST_TASK = Duration.ofMinutes(5);

  /** What a task gets beyond the limits of its specs. */
  private static final Duration TASK_SLACK = Duration.ofMinutes(1);

  private static final Duration QUEUE_LIMIT = Duration.ofMinutes(2);

  private final WorkerGroup.Run run;
  private final OpenCloud cloud;
  private final ToLongFunction<Place> versions;

  /** The suites that the service has failed, so that each of their specs need not find that out. */
  private final Map<String, String> failures = new ConcurrentHashMap<>();

  private final Set<String> noted = ConcurrentHashMap.newKeySet();

  CloudWorker(WorkerGroup.Run run, OpenCloud cloud, ToLongFunction<Place> versions) {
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
        if (bundle.size() <= MAX_SCRIPT_BYTES) {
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
    boolean canTrustPlace = blocks.size() == 1 && first.recipe().host() != Host.ROBLOX;
    // A block that might have been packed must run the same code when it happens to be alone.
    if (canTrustPlace && first.placement().lock() != null) {
      return bundle(blocks, BundleDelivery.Mapped.TRUSTED);
    }
    // The engine's require would share a place's modules between the blocks of a task.
    Bundle bundle = bundle(blocks, BundleDelivery.Mapped.CARRIED);
    if (bundle.size() <= MAX_SCRIPT_BYTES) {
      return bundle;
    }
    bundle = bundle(blocks, BundleDelivery.Mapped.CARRIED_BUT_PACKAGES);
    if (bundle.size() <= MAX_SCRIPT_BYTES) {
      noteOnce("the Wally packages do not fit in a task, so its specs share the place's copies");
    } else if (blocks.size() > 1) {
      return fitting(blocks.subList(0, blocks.size() / 2));
    } else if (canTrustPlace) {
      bundle = bundle(blocks, BundleDelivery.Mapped.TRUSTED);
      if (bundle.size() <= MAX_SCRIPT_BYTES) {
        noteOnce("the project's modules do not fit in a task, so specs use the place's copies");
      }
    }
    return bundle;
  }

  private void noteOnce(String note) {
    if (noted.add(note)) {
      run.notes().accept(note);
    }
  }

  private static Ending tooLarge(Bundle bundle) {
    return Ending.broken(
        "%s and its modules make a script of %s MB, and Open Cloud takes 4 MB; map fewer modules in the Rojo project, or use the studio backend"
            .formatted(bundle.blocks().getFirst().label(), Words.decimal(bundle.size() / 1e6, 1)));
  }

  private Bundle bundle(List<Block> blocks, BundleDelivery.Mapped mapped) {
    return new Bundle(
        run.workspace(),
        blocks,
        new BundleDelivery(
            BundleDelivery.Outlet.RESULT,
            BundleDelivery.treeOf(run.workspace(), blocks.getFirst().recipe()),
            mapped,
            Map.of("startWithinSeconds", timeoutOf(blocks).toSeconds() / 2, "mayAdd", true)));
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
            place.file() == null ? null : versions.applyAsLong(place),
            bundle.script(),
            timeout);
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
