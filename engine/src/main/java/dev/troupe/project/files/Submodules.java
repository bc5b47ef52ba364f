package dev.troupe.project.files;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The git submodules of a project. */
public final class Submodules {
  private static final String FILE = ".gitmodules";

  private Submodules() {}

  /** The files that match, less those of submodules. */
  public static List<String> findOutside(Workspace workspace, String glob) {
    var files = new ArrayList<>(workspace.find(Globs.of(glob)));
    for (String folder : files.isEmpty() ? List.<String>of() : of(workspace)) {
      files.removeIf(file -> Paths.isWithin(file, folder));
    }
    return files;
  }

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
