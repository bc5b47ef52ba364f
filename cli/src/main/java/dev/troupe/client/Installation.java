package dev.troupe.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What this process knows of its surroundings, most of it from the launcher. */
public final class Installation {
  private Installation() {}

  /** The user's arguments. On Windows the launcher escapes them, or Java would change some. */
  public static String[] arguments(String[] given) {
    String[] arguments = given.clone();
    if (Boolean.getBoolean("troupe.escaped")) {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = URLDecoder.decode(arguments[i], UTF_8);
      }
    }
    return arguments;
  }

  /**
   * The user's environment. The launcher may have changed {@code LC_ALL}, so that paths are UTF-8.
   */
  public static Map<String, String> environment() {
    var environment = new HashMap<>(System.getenv());
    String original = System.getProperty("troupe.lc_all");
    if (original != null) {
      environment.put("LC_ALL", original);
      environment.remove("LC_ALL", "");
    }
    return environment;
  }

  /** Where caches, history and generated scripts go. Each such folder has its own daemon. */
  public static Path cacheFolder(Map<String, String> environment) {
    String home = setting(environment, "HOME", System.getProperty("user.home"));
    String system = System.getProperty("os.name");
    String usual =
        system.startsWith("Windows")
            ? setting(environment, "LOCALAPPDATA", home + "/AppData/Local") + "/troupe/cache"
            : system.startsWith("Mac")
                ? home + "/Library/Caches/troupe"
                : setting(environment, "XDG_CACHE_HOME", home + "/.cache") + "/troupe";
    return Path.of(setting(environment, "TROUPE_CACHE_DIR", usual)).toAbsolutePath();
  }

  /**
   * A client uses only a daemon with the same identity: the build, and the time zone and umask,
   * which belong to a process and cannot differ between its runs.
   */
  public static String identity() {
    return System.getProperty("troupe.build", "unknown")
        + " "
        + System.getenv("TZ")
        + " "
        + System.getProperty("troupe.umask");
  }

  /** The class path that has the runner, which a distribution's thin client lacks. */
  public static String fullClassPath() {
    String library = System.getProperty("troupe.lib");
    return library == null ? System.getProperty("java.class.path") : library + "/troupe.jar";
  }

  private static String setting(Map<String, String> environment, String name, String otherwise) {
    String value = environment.getOrDefault(name, "");
    return value.isEmpty() ? otherwise : value;
  }
}
