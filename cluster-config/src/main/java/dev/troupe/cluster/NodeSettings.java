package dev.troupe.cluster;

import dev.troupe.input.TomlSection;
import java.nio.file.Path;

/**
 * A {@code node.toml}, which holds what all of a farm's nodes share.
 *
 * @param coordinator the coordinator's address in the cluster
 */
public record NodeSettings(
    FarmUrl url, Address coordinator, Token token, long storeBytes, Identity identity) {
  public static NodeSettings read(Path file) {
    return Keys.read(file, NodeSettings::of);
  }

  private static NodeSettings of(TomlSection top) {
    if (top.has("cluster")) {
      throw top.error(
          "cluster",
          "belongs in the coordinator's file, for `troupe farm serve`; this needs node.toml");
    }
    return new NodeSettings(
        Keys.required(top, "url", FarmUrl::parse),
        Keys.withPort(top, "coordinator"),
        Keys.required(top, "token", text -> Token.parse(text, "this")),
        top.whole("store_mb", 1, 1 << 24).orElse(1024L) << 20,
        Identity.read(top.section("tls")));
  }
}
