package dev.troupe.framework.lunit;

import dev.troupe.input.ToolError;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompileCommand;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a project's compiled modules find each other.
 *
 * @param rojoFile the Rojo project that a game or a model was compiled for; a package needs none
 */
record ProjectKind(@Nullable String rojoFile) {
  private static final ProjectKind PACKAGE = new ProjectKind(null);
  private static final String USUAL_FILE = "default.project.json";
  private static final Pattern RUNTIME_LINE =
      Pattern.compile("^local TS = (_G\\[script]|require\\()", Pattern.MULTILINE);

  boolean isPackage() {
    return rojoFile == null;
  }

  /**
   * Reads the kind from compiled output.
   *
   * @param modules the compiled test modules
   * @throws ToolError if the project needs a Rojo file, and it is not clear which
   */
  static ProjectKind of(
      Workspace workspace, LunitSettings settings, boolean forStudio, Collection<String> modules) {
    String forStudioOnly = forStudio ? settings.studio().rojoProject() : null;
    String setting = forStudio ? "lunit.studio.rojoProject" : "lunit.lune.projectFile";
    if (forStudioOnly != null) {
      return at(workspace, forStudioOnly, setting);
    } else if (!forStudio && settings.lune().projectFile() != null) {
      return at(workspace, settings.lune().projectFile(), setting);
    } else if (!needsTree(workspace, modules)) {
      return PACKAGE;
    }
    Set<String> flagged = CompileCommand.of(workspace, settings.compileCommand()).rojoFiles();
    if (flagged.size() == 1) {
      return at(workspace, flagged.iterator().next(), "the compile command's --rojo");
    } else if (settings.lune().projectFile() != null) {
      return at(workspace, settings.lune().projectFile(), "lunit.lune.projectFile");
    }
    List<String> candidates =
        flagged.isEmpty() ? candidates(workspace, settings.outDir()) : List.copyOf(flagged);
    if (candidates.size() != 1) {
      throw new ToolError(
          "the tests are compiled for a Rojo project, but %s; set %s in %s to the one that builds them"
              .formatted(
                  candidates.isEmpty()
                      ? "there is no *.project.json in " + workspace.root()
                      : "it could be any of " + String.join(", ", candidates),
                  setting,
                  LunitSettings.FILE));
    }
    return new ProjectKind(candidates.getFirst());
  }

  private static boolean needsTree(Workspace workspace, Collection<String> modules) {
    for (String module : modules) {
      Matcher line = RUNTIME_LINE.matcher(workspace.read(module).text());
      if (line.find()) {
        return line.group(1).startsWith("require");
      }
    }
    return false;
  }

  /** The Rojo projects at the root. */
  static List<String> rojoFiles(Workspace workspace) {
    return workspace.list("").stream()
        .filter(name -> name.matches(".+\\.project\\.jsonc?"))
        .toList();
  }

  private static List<String> candidates(Workspace workspace, String outDir) {
    List<String> all = rojoFiles(workspace);
    if (all.contains(USUAL_FILE)) {
      return List.of(USUAL_FILE);
    }
    var mention = Pattern.compile("\"(\\./)?" + Pattern.quote(outDir) + "[/\"]");
    List<String> mentioning =
        all.stream().filter(path -> mention.matcher(workspace.read(path).text()).find()).toList();
    return mentioning.isEmpty() ? all : mentioning;
  }

  private static ProjectKind at(Workspace workspace, String file, String origin) {
    if (!workspace.isFile(file)) {
      throw new ToolError(origin + " names " + file + ", which is not a file");
    }
    return new ProjectKind(file);
  }
}
