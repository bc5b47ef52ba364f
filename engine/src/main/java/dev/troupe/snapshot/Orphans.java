package dev.troupe.snapshot;

import dev.troupe.files.Globs;
import dev.troupe.files.Paths;
import dev.troupe.files.Workspace;
import dev.troupe.project.Suite;
import java.util.LinkedHashSet;
import java.util.List;

/** Snapshot files whose spec is gone. They are reported, and never deleted. */
public final class Orphans {
  private Orphans() {}

  public static List<String> find(Workspace workspace, List<Suite> suites) {
    var patterns = new LinkedHashSet<String>();
    for (Suite suite : suites) {
      suite
          .include()
          .anchors()
          .forEach(
              anchor ->
                  patterns.add(Paths.join(anchor, "**/" + SnapshotFormat.FOLDER + "/*.snap")));
    }
    return workspace.find(Globs.of(List.copyOf(patterns))).stream()
        .filter(
            file ->
                !workspace.isFile(
                    Paths.join(file, "../../" + Paths.name(file).replaceFirst("\\.snap$", ""))))
        .filter(file -> Paths.isLuau(file.replaceFirst("\\.snap$", "")))
        .toList();
  }
}
