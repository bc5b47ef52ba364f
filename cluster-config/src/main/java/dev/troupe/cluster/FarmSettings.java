package dev.troupe.cluster;

import dev.troupe.input.TomlSection;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A coordinator's {@code farm.toml}.
 *
 * @param file lies beside the tokens and the store
 * @param bind where the HTTPS API listens
 * @param identity shown by the API, and pinned by every token
 * @param clusterIdentity shown to nodes, which differs once they have been given new keys
 */
public record FarmSettings(
    Path file,
    FarmUrl url,
    Address bind,
    ClusterMember member,
    Limits limits,
    Identity identity,
    Identity clusterIdentity) {
  /**
   * The {@code [limits]} table.
   *
   * @param runs open at once
   * @param requestsPerSecond for each token
   */
  public record Limits(long storeBytes, int runs, int requestsPerSecond) {}

  /** Takes the file, or the folder that holds it. */
  public static FarmSettings read(Path place) {
    Path file = Files.isDirectory(place) ? place.resolve(FarmFolder.FARM) : place;
    return StrictKeys.read(file, top -> of(file, top));
  }

  public Tokens tokens() {
    return new Tokens(file.resolveSibling(FarmFolder.TOKENS));
  }

  private static FarmSettings of(Path file, TomlSection top) {
    if (top.has("coordinator")) {
      throw top.error(
          "coordinator", "belongs in a node's file, for `troupe farm join`; this needs farm.toml");
    }
    FarmUrl url = StrictKeys.required(top, "url", FarmUrl::parse);
    TomlSection cluster = top.section("cluster");
    Address advertised = StrictKeys.withPort(cluster, "advertise");
    TomlSection limits = top.section("limits");
    var identity = Identity.read(top.section("tls"));
    return new FarmSettings(
        file,
        url,
        bindOf(top, url.address()),
        new ClusterMember(true, advertised, bindOf(cluster, advertised), advertised),
        new Limits(
            limits.whole("store_mb", 1, 1 << 24).orElse(2048L) << 20,
            limits.whole("runs", 1, 10_000).orElse(64L).intValue(),
            limits.whole("requests_per_second", 1, 1_000_000).orElse(2000L).intValue()),
        identity,
        cluster.has("tls") ? Identity.read(cluster.section("tls")) : identity);
  }

  private static Address bindOf(TomlSection section, Address advertised) {
    return StrictKeys.optional(section, "bind", text -> Address.parse(text, advertised.port()))
        .orElse(advertised.listening());
  }
}
