package dev.troupe.project.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Kills process trees. As a program, it kills those on the last line of its input, at the end. */
final class Reaper {
  /**
   * A tree may be starting processes as it is killed, so the table is read again, within reason.
   */
  private static final int MAX_ROUNDS = 8;

  private Reaper() {}

  public static void main(String[] arguments) {
    var input = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
    for (String pid : input.lines().reduce("", (_, last) -> last).split(" ", -1)) {
      if (!pid.isEmpty()) {
        kill(Long.parseLong(pid));
      }
    }
  }

  static void kill(long pid) {
    Set<ProcessHandle> doomed = offspringOf(pid);
    ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
    var killed = new HashSet<ProcessHandle>();
    for (int round = 0; round < MAX_ROUNDS && killed.addAll(doomed); round++) {
      doomed.forEach(ProcessHandle::destroyForcibly);
      doomed = offspringOf(pid);
    }
  }

  /** Its descendants and, on Linux, the rest of the session that it leads. */
  static Set<ProcessHandle> offspringOf(long pid) {
    var found = new HashSet<ProcessHandle>();
    ProcessHandle.of(pid).ifPresent(root -> root.descendants().forEach(found::add));
    String leader = Long.toString(pid);
    for (String entry : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      if (Character.isDigit(entry.charAt(0)) && !entry.equals(leader) && isLedBy(entry, leader)) {
        ProcessHandle.of(Long.parseLong(entry)).ifPresent(found::add);
      }
    }
    return found;
  }

  private static boolean isLedBy(String pid, String leader) {
    try (var file = new FileInputStream("/proc/" + pid + "/stat")) {
      // After the name in brackets come the state, the parent, the group and the session.
      String stat = new String(file.readNBytes(256), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
      return fields.length == 5 && fields[3].equals(leader);
    } catch (IOException _) {
      return false;
    }
  }
}
