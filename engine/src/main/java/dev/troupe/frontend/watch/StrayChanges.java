package dev.troupe.frontend.watch;

import dev.troupe.input.TextFile;
import dev.troupe.project.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The files that changed during a pass, which may be fixtures that the user saved or what a spec
 * left behind. Each earns another pass, unless it is as it was, or changes in pass after pass.
 */
final class StrayChanges {
  private static final int MAX_FOLLOW_UPS = 3;
  private static final String ABSENT = "";

  private final Path root;

  /** For each file, whether the first that was heard of it is that it was created. */
  private final Map<String, Boolean> pending = new TreeMap<>();

  private final Map<String, String> contents = new HashMap<>();

  /** The files that were still changing when the follow-ups ran out, and so are a pass's own. */
  private final List<String> outputs = new ArrayList<>();

  private int followUps;
  private boolean isFollowUpDue;

  StrayChanges(Path root) {
    this.root = root;
  }

  void note(String path, boolean isCreated) {
    pending.putIfAbsent(path, isCreated);
  }

  /** The user has changed the file. */
  void forget(String path) {
    contents.remove(path);
    outputs.remove(path);
  }

  void passBegan() {
    followUps = isFollowUpDue ? followUps + 1 : 0;
    isFollowUpDue = false;
  }

  /** The files to run another pass for. Ask only between passes. */
  List<String> take(Consumer<String> warnings) {
    var changed = new ArrayList<String>();
    pending.forEach(
        (path, wasCreated) -> {
          String now = contentOf(path);
          String before = now.equals(ABSENT) ? contents.remove(path) : contents.put(path, now);
          if (!now.equals(before == null && wasCreated ? ABSENT : before)
              && !outputs.contains(path)) {
            changed.add(path);
          }
        });
    pending.clear();
    if (followUps >= MAX_FOLLOW_UPS && !changed.isEmpty()) {
      outputs.addAll(changed);
      warnings.accept(
          changed.getFirst()
              + " changes during every pass, as if a spec wrote it, so it starts no more of them");
      return List.of();
    }
    isFollowUpDue |= !changed.isEmpty();
    return changed;
  }

  private String contentOf(String path) {
    Path file = root.resolve(path);
    try {
      if (Files.isDirectory(file)) {
        return "folder";
      }
      return Files.isRegularFile(file) && Files.size(file) <= TextFile.MAX_BYTES
          ? Digest.of(Files.readAllBytes(file)).hex()
          : Files.getLastModifiedTime(file).toString();
    } catch (IOException _) {
      return ABSENT;
    }
  }
}
