package dev.troupe.backend.cloud;

import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.worker.BackendRuntime;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Place;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Hires a few workers, each of which packs its share of a run's blocks into one task. */
public final class CloudRuntime implements BackendRuntime {
  /** A key may start five tasks a minute, and a retry or a second run should not have to wait. */
  private static final int USUAL_TASKS = 3;

  /** The limit on a place's unfinished tasks. */
  private static final int MAX_TASKS = 10;

  /** A server takes longer to start than this many light blocks take to run. */
  private static final int SMALLEST_PACK = 8;

  /** It follows no redirect, which could take the key to another host. */
  private final HttpClient client =
      HttpClient.newBuilder().connectTimeout(Duration.ofSeconds(10)).build();

  private final Map<CloudAccount, OpenCloud.Rates> rates = new ConcurrentHashMap<>();
  private final PlaceVersions versions;

  public CloudRuntime(Path cache) {
    versions = new PlaceVersions(cache);
  }

  @Override
  public void staff(WorkerGroup group) {
    WorkerGroup.Run run = group.run();
    for (Block block : group.blocks()) {
      Place place = run.project().placeOf(block.recipe().suite());
      if (!isNumber(place.universeId()) || !isNumber(place.placeId())) {
        throw new ToolError(
            "suite \"%s\" runs in the cloud, so [place] needs a universe_id and a place_id, which are numbers"
                .formatted(block.recipe().suite()));
      }
    }
    CloudAccount account = CloudAccount.of(run.project());
    var cloud =
        new OpenCloud(
            client,
            account,
            rates.computeIfAbsent(account, _ -> new OpenCloud.Rates()),
            run.over());
    var worker = new CloudWorker(run, account, cloud, versions);
    int tasks = run.workers() > 0 ? Math.min(run.workers(), MAX_TASKS) : USUAL_TASKS;
    int pack =
        Math.max(Math.ceilDiv(group.blocks().size(), tasks), run.workers() > 0 ? 1 : SMALLEST_PACK);
    for (int i = 0; i < tasks; i++) {
      group.hire(worker, Offer.PACKED, pack);
    }
  }

  private static boolean isNumber(@Nullable String id) {
    return id != null && id.matches("\\d+");
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
