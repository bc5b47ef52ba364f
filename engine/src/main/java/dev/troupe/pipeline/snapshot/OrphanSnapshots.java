package dev.troupe.pipeline.snapshot;

import dev.troupe.model.block.Framework;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Snapshot files whose spec is gone. They are reported, and never deleted. */
public final class OrphanSnapshots {
  private OrphanSnapshots() {}

  public static List<String> find(Workspace workspace, List<Suite> suites) {
    var patterns = new LinkedHashSet<String>();
    for (Suite suite : suites) {
      for (String anchor : suite.include().anchors()) {
        patterns.add(
            Paths.join(
                anchor, "**/" + SnapshotFormat.FOLDER + "/*.{{lua,luau}.snap,snap.{lua,luau}}"));
      }
    }
    var orphans = new ArrayList<String>();
    for (String file : workspace.find(Globs.of(List.copyOf(patterns)))) {
      var format = SnapshotFormat.of(Paths.isLuau(file) ? Framework.JEST : Framework.LEST);
      if (format.specsOf(file).stream().noneMatch(workspace::isFile)) {
        orphans.add(file);
      }
    }
    return orphans;
  }
}
