package dev.troupe.backend.harness;

import dev.troupe.project.files.Resources;

/** The harness's modules, which are resources. */
public final class Harness {
  /** Each module's file name starts with this, on every backend, so that traces can omit them. */
  public static final String FOLDER = "troupe/harness/";

  private static final String ALIAS = "@troupe/";

  private Harness() {}

  /** The resource that holds the module which the harness requires as {@code @troupe/NAME}. */
  public static String fileOf(String module) {
    return FOLDER + module.substring(ALIAS.length()) + ".luau";
  }

  public static byte[] sourceOf(String module) {
    return Resources.bytes(fileOf(module));
  }
}
