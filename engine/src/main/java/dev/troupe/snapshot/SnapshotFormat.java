package dev.troupe.snapshot;

import dev.troupe.block.Framework;
import dev.troupe.result.TestCase;
import java.util.Map;

/** How a framework keeps a spec's snapshots in a file. */
public interface SnapshotFormat {
  String FOLDER = "__snapshots__";

  static SnapshotFormat of(Framework framework) {
    return LestSnapshots.FORMAT;
  }

  /** The project path of the spec's snapshot file. */
  String fileOf(String spec);

  /** Texts by key. Throws a {@link ToolError} that names {@code file} if the text is damaged. */
  Map<String, String> parse(String file, String text);

  String render(Map<String, String> snapshots);

  /** What every key of this test starts with. */
  String keyPrefix(TestCase test);
}
