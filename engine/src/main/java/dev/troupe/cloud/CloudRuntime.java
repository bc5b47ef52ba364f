package dev.troupe.cloud;

import dev.troupe.block.Block;
import dev.troupe.input.ToolError;
import dev.troupe.project.Place;
import dev.troupe.supervisor.Offer;
import dev.troupe.worker.BackendRuntime;
import dev.troupe.worker.Crew;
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

  private final Map<Account, OpenCloud.Rates> rates = new ConcurrentHashMap<>();
  private final PlaceVersions versions;

  public CloudRuntime(Path cache) {
    versions = new PlaceVersions(cache);
  }

  @Override
  public void staff(Crew crew) {
    Crew.Run run = crew.run();
    for (Block block : crew.blocks()) {
      Place place = run.project().placeOf(block.recipe().suite());
      if (!isNumber(place.universeId()) || !isNumber(place.placeId())) {
        throw new ToolError(
            "suite \"%s\" runs in the cloud, so [place] needs a universe_id and a place_id, which are numbers"
                .formatted(block.recipe().suite()));
      }
    }
    Account account = Account.of(run.project());
    var cloud =
        new OpenCloud(
            client,
            account,
            rates.computeIfAbsent(account, _ -> new OpenCloud.Rates()),
            run.over());
    var worker = new CloudWorker(run, cloud, place -> versions.of(place, run, account, cloud));
    int tasks = run.workers() > 0 ? Math.min(run.workers(), MAX_TASKS) : USUAL_TASKS;
    int pack =
        Math.max(Math.ceilDiv(crew.blocks().size(), tasks), run.workers() > 0 ? 1 : SMALLEST_PACK);
    for (int i = 0; i < tasks; i++) {
      crew.hire(worker, Offer.PACKED, pack);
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
