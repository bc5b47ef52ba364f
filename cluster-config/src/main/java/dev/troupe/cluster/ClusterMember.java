package dev.troupe.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Map;

/**
 * One member of a farm's cluster.
 *
 * @param advertised where the other members reach it
 * @param bind where it listens, which differs in a container or behind NAT
 */
public record ClusterMember(
    boolean isCoordinator, Address advertised, Address bind, Address coordinator) {
  public static final String SYSTEM = "troupe-farm";
  public static final String COORDINATOR_ROLE = "coordinator";

  /**
   * A node judges nobody, and leaves it to the coordinator to start each exchange of gossip. Else
   * every pair of nodes would connect, at a cost that grows with the square of the farm.
   */
  private static final Map<String, Object> ONLY_ANSWERS =
      Map.of(
          "akka.cluster.gossip-interval",
          "100d",
          "akka.cluster.failure-detector.heartbeat-interval",
          "100d",
          "akka.cluster.failure-detector.acceptable-heartbeat-pause",
          "10000d",
          "akka.cluster.failure-detector.monitored-by-nr-of-members",
          1);

  /** Holds no secret: the keys reach Akka as an {@link Identity}. */
  public Config akka() {
    return ConfigFactory.parseMap(
            Map.of(
                "akka.remote.artery.canonical.hostname", advertised.host(),
                "akka.remote.artery.canonical.port", advertised.port(),
                "akka.remote.artery.bind.hostname", bind.host(),
                "akka.remote.artery.bind.port", bind.port() == 0 ? "" : bind.port(),
                "akka.cluster.roles", List.of(isCoordinator ? COORDINATOR_ROLE : "node"),
                "akka.cluster.seed-nodes", List.of("akka://" + SYSTEM + "@" + coordinator)))
        .withFallback(ConfigFactory.parseMap(isCoordinator ? Map.of() : ONLY_ANSWERS))
        .withFallback(
            ConfigFactory.parseResources(ClusterMember.class.getClassLoader(), "troupe/farm.conf"));
  }
}
