package dev.troupe.farm.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.cluster.Address;
import dev.troupe.cluster.ClusterMember;
import dev.troupe.cluster.NodeSettings;
import dev.troupe.cluster.Sha256;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.link.ClusterMembership;
import dev.troupe.farm.link.ClusterMessage;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Backend;
import dev.troupe.pipeline.worker.BackendRuntime;
import dev.troupe.pipeline.worker.WorkerActor;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One machine's membership of a farm. Whatever goes wrong with that, the cure is the same: drop the
 * work in hand, which the coordinator hands out again, and join as a new member.
 */
public final class Node {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final Duration RETRY = Duration.ofSeconds(1);

  /**
   * What differs between the nodes that share a {@code node.toml}.
   *
   * @param advertise by default the address from which this machine reaches the coordinator
   * @param environment the node's own variables, of which blocks see only a few
   */
  public record Options(
      ClusterMessage.Card card,
      @Nullable Address advertise,
      @Nullable Address bind,
      Path cache,
      Map<String, String> environment) {}

  private final NodeSettings settings;
  private final Options options;
  private final Function<Backend, BackendRuntime> runtimes;
  private final FarmApi api;
  private String lastTrouble = "";

  public Node(NodeSettings settings, Options options, Function<Backend, BackendRuntime> runtimes) {
    this.settings = settings;
    this.options = options;
    this.runtimes = runtimes;
    api = new FarmApi(settings.url(), settings.token());
  }

  /** Works until {@code drain} completes and the blocks in hand have ended. */
  public void work(CompletableFuture<?> drain) {
    ExecutorService threads = WorkerActor.threads();
    try (var folder = NodeFolder.claim(options.cache)) {
      var sandboxes =
          new Sandboxes(api, folder, settings.storeBytes(), options.environment, this::vacate);
      var tools = new Slot.Tools(Set.copyOf(options.card.backends()), runtimes, sandboxes, threads);
      do {
        ClusterMember member = reach();
        if (member != null) {
          serve(member, tools, drain);
          sandboxes.releaseAll();
        }
      } while (!ClusterMembership.happensWithin(RETRY, drain));
    } finally {
      threads.shutdown();
    }
    LOG.info("Stopped");
  }

  private void serve(ClusterMember member, Slot.Tools tools, CompletableFuture<?> drain) {
    var ended = new CompletableFuture<String>();
    String credential = Sha256.hex(settings.token().text().getBytes(UTF_8));
    var system =
        ClusterMembership.start(
            NodeGuardian.create(options.card, credential, tools, ended),
            member,
            settings.identity());
    var _ = system.getWhenTerminated().thenRun(() -> ended.complete("the cluster took it down"));
    LOG.info(
        "Joining {} as {}", settings.coordinator(), ClusterMembership.describe(system.address()));
    // A stage of the drain alone would keep every past membership's actor system in memory.
    CompletableFuture.anyOf(drain, ended).join();
    system.tell(new NodeGuardian.Drain());
    LOG.info("Left the farm: {}", ended.join());
    ClusterMembership.stop(system);
  }

  private void vacate(Path root) {
    Stream.of(Backend.values())
        .filter(backend -> options.card.backends().contains(backend.toString()))
        .forEach(backend -> runtimes.apply(backend).vacate(root));
  }

  /** Asks the API first, since that can say what is wrong. Null means "not yet". */
  private @Nullable ClusterMember reach() {
    try {
      var _ = api.capacity();
      Address advertised = options.advertise != null ? options.advertise : ownAddress();
      Address bind =
          options.bind != null
              ? options.bind
              : options.advertise != null ? advertised.listening() : advertised;
      lastTrouble = "";
      return new ClusterMember(
          false,
          new Address(advertised.host(), advertised.port() == 0 ? bind.port() : advertised.port()),
          new Address(bind.host(), bind.port() == 0 ? advertised.port() : bind.port()),
          settings.coordinator());
    } catch (IOException | Refusal e) {
      String trouble = api.explain(e);
      if (FarmApi.isFinal(e)) {
        throw new ToolError(trouble, e);
      } else if (!trouble.equals(lastTrouble)) {
        LOG.warn("Waiting, since {}", trouble);
      }
      lastTrouble = trouble;
      return null;
    }
  }

  private Address ownAddress() throws IOException {
    // Connecting a datagram socket sends nothing; it only asks the system for the route.
    try (var socket = new DatagramSocket()) {
      socket.connect(
          new InetSocketAddress(settings.coordinator().host(), settings.coordinator().port()));
      String host = socket.getLocalAddress().getHostAddress();
      return new Address(host.contains(":") ? "[" + host + "]" : host, 0);
    }
  }
}
