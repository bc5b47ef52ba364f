package dev.troupe.project.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link Reaper} told of this JVM's process trees. A JVM that is killed runs no hook, and a
 * program in an endless loop never notices that its pipes have closed.
 */
final class ReaperLink {
  /** A shell does the waiting, so that a second JVM starts only if there is something to kill. */
  private static final String WAIT_THEN_REAP =
      "trap '' HUP INT TERM; last=; while read -r line; do last=$line; done;"
          + " [ -z \"$last\" ] || echo \"$last\" | \"$@\"";

  private static final Set<String> WATCHED = new LinkedHashSet<>();
  private static @Nullable Process reaper;

  private ReaperLink() {}

  static synchronized void add(long pid) {
    WATCHED.add(Long.toString(pid));
    if (reaper == null || !reaper.isAlive()) {
      reaper = start();
    }
    tell(reaper);
  }

  static synchronized void remove(long pid) {
    if (WATCHED.remove(Long.toString(pid)) && reaper != null) {
      tell(reaper);
      if (WATCHED.isEmpty()) {
        // A JVM takes 300 ms longer to exit while one of its threads waits for a process.
        reaper.destroyForcibly();
        reaper = null;
      }
    }
  }

  private static void tell(Process listener) {
    try {
      listener.getOutputStream().write((String.join(" ", WATCHED) + "\n").getBytes(US_ASCII));
      listener.getOutputStream().flush();
    } catch (IOException _) {
      // Someone has killed it. The next tree starts another, which hears the whole list.
    }
  }

  private static Process start() {
    Path home = Path.of(System.getProperty("java.home"));
    var command = new ArrayList<String>();
    if (!Programs.WINDOWS) {
      command.addAll(List.of("/bin/sh", "-c", WAIT_THEN_REAP, "troupe-reaper"));
    }
    command.add(home.resolve("bin/java").toString());
    command.addAll(List.of("-Xrs", "-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", classPath(), Reaper.class.getName()));
    return ProcessTree.startApart(
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD));
  }

  /** A class from an AOT cache has no code source once its installation has moved. */
  private static String classPath() {
    String file = "/" + Reaper.class.getName().replace('.', '/') + ".class";
    String url = String.valueOf(Reaper.class.getResource(file));
    return Path.of(URI.create(url.replaceAll("^jar:|!?" + file + "$", ""))).toString();
  }
}
