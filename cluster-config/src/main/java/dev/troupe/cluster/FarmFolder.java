package dev.troupe.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import dev.troupe.input.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the files of a farm. */
public final class FarmFolder {
  public static final String FARM = "farm.toml";
  public static final String NODE = "node.toml";
  public static final String TOKEN = "token";
  public static final String AUTHORITY = "ca.pem";
  static final String TOKENS = "tokens.toml";

  private static final String FARM_TEXT =
      """
      # The coordinator's settings. This file holds its private key.
      url = "%s"
      # bind = "%s"

      [cluster]
      advertise = "%s"
      # bind = "%s"

      [limits]
      # store_mb = 2048
      # runs = 64
      # requests_per_second = 2000

      %s\
      """;

  private static final String NODE_TEXT =
      """
      # All that a node needs. Whoever has this file can join the farm and read what it runs.
      url = "%s"
      coordinator = "%s"
      token = "%s"
      # store_mb = 1024

      %s\
      """;

  private static final Pattern CLUSTER_KEYS =
      Pattern.compile("(?ms)^\\[cluster\\.tls].*?END PRIVATE KEY-+\\s*'''\\R*");

  private FarmFolder() {}

  /** Returns the coordinator's address in the cluster, by default one port above the URL's. */
  public static Address create(Path folder, FarmUrl url, @Nullable Integer clusterPort) {
    Address api = url.address();
    var cluster = new Address(api.host(), requireNonNullElse(clusterPort, api.port() + 1));
    if (cluster.port() < 1 || cluster.port() > Address.MAX_PORT || cluster.equals(api)) {
      throw new ToolError("--cluster-port must be from 1 to 65535, and not the URL's own port");
    }
    for (String name : List.of(FARM, NODE, TOKEN, TOKENS, AUTHORITY)) {
      if (Files.exists(folder.resolve(name))) {
        throw new ToolError(
            folder.resolve(name)
                + " exists, and new keys would lock out every node and client; choose another folder");
      }
    }
    var authority = Authority.create(api.host());
    Identity farm = authority.coordinator();
    var tokens = new Tokens(folder.resolve(TOKENS));
    admitNodes(folder.resolve(NODE), tokens, url, cluster, farm, authority);
    PrivateFile.write(
        folder.resolve(TOKEN), tokens.issue("default", Role.CLIENT, url, farm).text() + "\n");
    if (!Files.exists(folder.resolve(".gitignore"))) {
      PrivateFile.write(
          folder.resolve(".gitignore"),
          String.join("\n", "/" + FARM, "/" + NODE, "/" + TOKEN, "/" + TOKENS, "/store/\n"));
    }
    PrivateFile.write(folder.resolve(AUTHORITY), farm.authorityPem());
    PrivateFile.write(
        folder.resolve(FARM),
        FARM_TEXT.formatted(url, api.listening(), cluster, cluster.listening(), farm.toml("tls")));
    return cluster;
  }

  /**
   * Shuts out every copy of {@code node.toml}, and returns the new one. The cluster gets an
   * authority of its own, while the API keeps the one that clients' tokens pin.
   */
  public static Path rekey(FarmSettings farm) {
    var authority = Authority.create(farm.member().advertised().host());
    String text =
        CLUSTER_KEYS.matcher(TextFile.read(farm.file())).replaceAll("").stripTrailing()
            + "\n\n"
            + authority.coordinator().toml("cluster.tls");
    // Keys that were laid out by hand may still be there, and a file with both would not load.
    var _ = TomlSection.parse(farm.file().toString(), text);
    PrivateFile.write(farm.file(), text);
    Path node = farm.file().resolveSibling(NODE);
    Tokens tokens = farm.tokens();
    tokens.revokeAll(Role.NODE);
    admitNodes(node, tokens, farm.url(), farm.member().advertised(), farm.identity(), authority);
    return node;
  }

  private static void admitNodes(
      Path file, Tokens tokens, FarmUrl url, Address cluster, Identity api, Authority authority) {
    FarmToken token = tokens.issue("nodes", Role.NODE, url, api);
    PrivateFile.write(
        file, NODE_TEXT.formatted(url, cluster, token.text(), authority.node().toml("tls")));
  }
}
