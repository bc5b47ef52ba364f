package dev.troupe.framework;

import dev.troupe.input.ToolError;
import dev.troupe.model.result.TestCase;
import java.util.List;
import java.util.Map;

/** How a framework keeps a spec's snapshots in a file. */
public interface SnapshotFormat {
  String FOLDER = "__snapshots__";

  static ToolError damaged(String file, long line, String reason) {
    return new ToolError(
        file
            + ":"
            + line
            + ": this snapshot file is damaged: "
            + reason
            + "; restore it, or delete it and run with -u");
  }

  /** A glob for the names of its files. */
  String fileGlob();

  /** What the files that this framework writes start with, and those of other tools do not. */
  String signature();

  /** The project paths that a spec's snapshot file may have. A new one gets the first. */
  List<String> filesOf(String spec);

  /** The project paths that the spec of a snapshot file may have. */
  List<String> specsOf(String file);

  /** Texts by key. Throws a {@link ToolError} that names {@code file} if the text is damaged. */
  Map<String, String> parse(String file, String text);

  String render(Map<String, String> snapshots);

  /** What every key of this test starts with. */
  String keyPrefix(TestCase test);
}
