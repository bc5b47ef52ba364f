package dev.troupe.pipeline.snapshot;

import dev.troupe.framework.Framework;
import dev.troupe.framework.Frameworks;
import dev.troupe.framework.SnapshotFormat;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.List;
import java.util.TreeSet;

/** Snapshot files whose spec is gone. They are reported, and never deleted. */
final class OrphanSnapshots {
  private OrphanSnapshots() {}

  static List<String> find(Workspace workspace, Frameworks frameworks, List<Suite> suites) {
    var orphans = new TreeSet<>(Paths.ORDER);
    for (Framework framework : frameworks.all()) {
      SnapshotFormat format = framework.snapshots();
      if (format != null) {
        workspace.find(filesOf(format, suites)).stream()
            .filter(file -> format.specsOf(file).stream().noneMatch(workspace::isFile))
            .filter(file -> isSigned(workspace, file, format))
            .forEach(orphans::add);
      }
    }
    return List.copyOf(orphans);
  }

  private static boolean isSigned(Workspace workspace, String file, SnapshotFormat format) {
    try {
      return TextFile.read(workspace.root().resolve(file)).startsWith(format.signature());
    } catch (ToolError _) {
      return false;
    }
  }

  private static Globs filesOf(SnapshotFormat format, List<Suite> suites) {
    return Globs.of(
        suites.stream()
            .flatMap(suite -> suite.include().anchors().stream())
            .distinct()
            .map(
                anchor ->
                    Paths.join(anchor, "**/" + SnapshotFormat.FOLDER + "/" + format.fileGlob()))
            .toList());
  }
}
