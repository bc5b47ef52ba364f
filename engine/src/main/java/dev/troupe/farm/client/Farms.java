package dev.troupe.farm.client;

import akka.actor.typed.ActorRef;
import akka.actor.typed.Behavior;
import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.model.request.FarmUse;
import dev.troupe.model.request.RunRequest;
import dev.troupe.pipeline.worker.WorkerGroup;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The farms that one runner's runs use. Connections stay open between runs. Thread-safe. */
public final class Farms implements AutoCloseable {
  private static final long GOODBYE_MS = 3000;

  private record Key(FarmUrl url, FarmToken token) {}

  /**
   * What the runner lends to a run that uses a farm.
   *
   * @param staff has this machine's runtime hire workers
   */
  public record Home(
      Consumer<Behavior<?>> spawn, BiConsumer<Backend, WorkerGroup> staff, VerdictRelay verdicts) {}

  private final Map<Key, FarmApi> apis = new ConcurrentHashMap<>();
  private final Set<FarmSession> sessions = ConcurrentHashMap.newKeySet();

  /**
   * Puts the farm and this machine to work on a run's blocks. It blocks until the farm has answered
   * or failed to, so that even the quickest run says when the farm is out of reach.
   */
  public void staff(
      RunRequest request, WorkerGroup.Run run, Map<Backend, List<Block>> blocks, Home home) {
    FarmUse use = request.policy().farm();
    List<Block> all = blocks.values().stream().flatMap(List::stream).toList();
    FarmApi api;
    Api.Capacity capacity;
    try {
      FarmToken token = FarmToken.from(request.project().environment());
      FarmUrl url = request.farmUrl() == null ? token.url() : FarmUrl.parse(request.farmUrl());
      api = apis.computeIfAbsent(new Key(url, token), _ -> new FarmApi(url, token));
      capacity = api.require(FarmApi::capacity);
    } catch (ToolError e) {
      if (use.only()) {
        blocks.forEach(
            (backend, some) ->
                new WorkerGroup(run, backend, some).abandon(String.valueOf(e.getMessage())));
      } else {
        run.notes().accept(e.getMessage() + "; running on this machine");
        blocks.forEach(
            (backend, some) -> home.staff.accept(backend, new WorkerGroup(run, backend, some)));
      }
      return;
    }

    if (use.only() && capacity.slots().isEmpty()) {
      run.notes().accept("the farm has no nodes; waiting for one to join");
    }
    var session =
        new FarmSession(
            api,
            home.verdicts,
            () -> {
              var files = RunFiles.of(request.project(), run.workspace(), all, use.variables());
              if (use.listsFiles()) {
                files.paths().forEach(path -> run.notes().accept("for the farm: " + path));
              }
              return files;
            });
    sessions.add(session);
    var _ =
        run.over()
            .handle((_, _) -> session)
            .thenCompose(FarmSession::close)
            .thenRun(() -> sessions.remove(session));
    var link = new CompletableFuture<ActorRef<FarmWorkers.Command>>();
    home.spawn.accept(
        FarmWorkers.create(
            run,
            use,
            session,
            new UnrunnableBlocks(all, use.labels(), capacity, System.nanoTime()),
            link));
    blocks.forEach(
        (backend, some) -> {
          var group =
              new WorkerGroup(run, backend, some) {
                @Override
                public void abandon(String reason) {
                  // The farm may yet run what this machine cannot.
                  var _ =
                      link.thenAccept(
                          actor -> actor.tell(new FarmWorkers.NotHere(backend, reason)));
                }
              };
          if (use.only()) {
            group.abandon("--farm-only forbids this machine");
          } else {
            home.staff.accept(backend, group);
          }
        });
  }

  /**
   * Gives the farm a moment to hear the verdicts of runs, since the process may be about to end.
   */
  @Override
  public void close() {
    CompletableFuture.allOf(
            sessions.stream().map(FarmSession::close).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, GOODBYE_MS, TimeUnit.MILLISECONDS)
        .join();
  }
}
