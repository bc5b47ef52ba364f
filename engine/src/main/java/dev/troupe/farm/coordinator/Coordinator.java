package dev.troupe.farm.coordinator;

import akka.actor.typed.ActorRef;
import akka.actor.typed.ActorSystem;
import akka.http.javadsl.ConnectionContext;
import akka.http.javadsl.Http;
import akka.http.javadsl.model.HttpRequest;
import dev.troupe.cluster.FarmSettings;
import dev.troupe.cluster.Role;
import dev.troupe.cluster.Tokens;
import dev.troupe.farm.link.ClusterMembership;
import dev.troupe.farm.store.BlobStore;
import dev.troupe.input.ToolError;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a farm. It keeps only blobs and finished runs on disk: after a restart, clients and nodes
 * return.
 */
public final class Coordinator {
  private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
  private static final Duration CHORES = Duration.ofMillis(500);

  private final FarmSettings settings;
  private final Tokens tokens;
  private final ExecutorService io = Executors.newVirtualThreadPerTaskExecutor();

  public Coordinator(FarmSettings settings) {
    this.settings = settings;
    tokens = settings.tokens();
  }

  /** Returns once {@code stop} has completed and the ports are free. */
  public void serve(CompletableFuture<?> stop) {
    var _ = tokens.all();
    var store =
        new BlobStore(settings.file().resolveSibling("store"), settings.limits().storeBytes());
    while (!stop.isDone()) {
      serveCluster(store, stop);
    }
    LOG.info("Stopped");
  }

  /** Returns early only if the actor system fails. */
  private void serveCluster(BlobStore store, CompletableFuture<?> stop) {
    var metrics = new Metrics();
    var registry = new NodeRegistry(new FarmActivity(metrics, System::currentTimeMillis));
    var archive = new RunArchive(settings.file().resolveSibling("runs"));
    ActorSystem<CoordinatorGuardian.Command> system =
        ClusterMembership.start(
            CoordinatorGuardian.create(registry), settings.member(), settings.clusterIdentity());
    var runs = new OpenRuns(system, store, registry, archive, settings.limits().runs());
    try {
      enforceTokens(runs, system);
      listen(
          system,
          new ApiRoutes(
              new RequestGate(tokens, settings.limits().requestsPerSecond()),
              runs,
              registry,
              metrics,
              system));
      LOG.info(
          "Serving {} on {}; nodes join at {}",
          settings.url(),
          settings.bind(),
          settings.member().advertised());
      var over = CompletableFuture.anyOf(stop, system.getWhenTerminated().toCompletableFuture());
      while (!ClusterMembership.happensWithin(CHORES, over)) {
        runs.sweep(System.nanoTime());
        enforceTokens(runs, system);
      }
      if (!stop.isDone()) {
        LOG.warn("The cluster ended unasked; forming a new one");
      }
    } finally {
      runs.closeAll();
      ClusterMembership.stop(system);
    }
  }

  private void listen(ActorSystem<?> system, ApiRoutes routes) {
    try {
      Http.get(system)
          .newServerAt(settings.bind().host(), settings.bind().port())
          .enableHttps(ConnectionContext.httpsServer(settings.identity().sslContext()))
          .bind(
              (HttpRequest request) ->
                  CompletableFuture.supplyAsync(() -> routes.answer(request), io))
          .toCompletableFuture()
          .join();
    } catch (CompletionException e) {
      throw ClusterMembership.cannotListen(settings.bind(), e);
    }
  }

  /** Ends the runs, and dismisses the nodes, whose tokens have been revoked. */
  private void enforceTokens(OpenRuns runs, ActorRef<CoordinatorGuardian.Command> hub) {
    try {
      List<Tokens.Holder> holders = tokens.all();
      runs.closeUnlessHeldBy(holders);
      hub.tell(
          new CoordinatorGuardian.Admit(
              holders.stream()
                  .filter(holder -> holder.role() == Role.NODE)
                  .map(Tokens.Holder::sha256)
                  .collect(Collectors.toUnmodifiableSet())));
    } catch (ToolError e) {
      // Every request is refused meanwhile, and each logs why.
      LOG.debug("Cannot read the tokens", e);
    }
  }
}
