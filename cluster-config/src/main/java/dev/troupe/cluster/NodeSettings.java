package dev.troupe.cluster;

import dev.troupe.input.TomlSection;
import java.nio.file.Path;

/**
 * A {@code node.toml}, which holds what all of a farm's nodes share.
 *
 * @param coordinator the coordinator's address in the cluster
 */
public record NodeSettings(
    FarmUrl url, Address coordinator, FarmToken token, long storeBytes, Identity identity) {
  public static NodeSettings read(Path file) {
    return StrictKeys.read(file, NodeSettings::of);
  }

  private static NodeSettings of(TomlSection top) {
    if (top.has("cluster")) {
      throw top.error(
          "cluster",
          "belongs in the coordinator's file, for `troupe farm serve`; this needs node.toml");
    }
    return new NodeSettings(
        StrictKeys.required(top, "url", FarmUrl::parse),
        StrictKeys.withPort(top, "coordinator"),
        StrictKeys.required(top, "token", text -> FarmToken.parse(text, "this")),
        top.whole("store_mb", 1, 1 << 24).orElse(1024L) << 20,
        Identity.read(top.section("tls")));
  }
}
