package dev.troupe.project.files;

import java.util.List;
import java.util.regex.Pattern;

/** The git submodules of a project. */
public final class Submodules {
  private static final String FILE = ".gitmodules";

  private Submodules() {}

  /** Their folders, whether or not they are checked out. */
  public static List<String> of(Workspace workspace) {
    if (!workspace.isFile(FILE)) {
      return List.of();
    }
    return Pattern.compile("(?mi)^\\s*path\\s*=\\s*\"?(.+?)\"?\\s*$")
        .matcher(workspace.read(FILE).text())
        .results()
        .map(found -> Paths.join("", found.group(1)))
        .filter(folder -> !folder.isEmpty())
        .toList();
  }
}
