package dev.troupe.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that make a new farm. */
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

      %s""";

  private static final String NODE_TEXT =
      """
      # All that a node needs. Whoever has this file can join the farm and read what it runs.
      url = "%s"
      coordinator = "%s"
      token = "%s"
      # store_mb = 1024

      %s""";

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
    Token nodes = tokens.issue("nodes", Role.NODE, url, farm);
    PrivateFile.write(
        folder.resolve(TOKEN), tokens.issue("default", Role.CLIENT, url, farm).text() + "\n");
    if (!Files.exists(folder.resolve(".gitignore"))) {
      PrivateFile.write(
          folder.resolve(".gitignore"),
          String.join("\n", "/" + FARM, "/" + NODE, "/" + TOKEN, "/" + TOKENS, "/store/\n"));
    }
    PrivateFile.write(folder.resolve(AUTHORITY), farm.authorityPem());
    PrivateFile.write(
        folder.resolve(NODE),
        NODE_TEXT.formatted(url, cluster, nodes.text(), authority.node().toml()));
    PrivateFile.write(
        folder.resolve(FARM),
        FARM_TEXT.formatted(url, api.listening(), cluster, cluster.listening(), farm.toml()));
    return cluster;
  }
}
