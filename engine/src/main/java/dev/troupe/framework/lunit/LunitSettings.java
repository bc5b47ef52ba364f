package dev.troupe.framework.lunit;

import dev.troupe.project.files.Globs;
import dev.troupe.project.files.Workspace;
import dev.troupe.source.typescript.CompileSettings;
import dev.troupe.source.typescript.Compiler;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every {@code lunit.*} setting, with its tokens replaced. A {@code String} path is a project path,
 * and a {@link Path} is absolute.
 *
 * @param env added to the environment of every program that is started
 * @param warnings about the settings file
 */
public record LunitSettings(
    Globs testGlob,
    Globs excludeGlob,
    Explorer explorer,
    boolean skipCompile,
    String compileCommand,
    String outDir,
    Map<String, String> env,
    String testsRoot,
    String lunitRoot,
    Lune lune,
    Studio studio,
    List<String> warnings) {

  public static final String FILE = SettingsFile.PATH;

  /** {@code displayNameAsLabel} is {@code lunit.explorer.displayName} set to {@code label}. */
  public record Explorer(boolean humanizeNames, boolean displayNameAsLabel) {}

  /**
   * {@code lunit.lune.*}.
   *
   * @param executable a shell command
   * @param workers 0 to leave it to the backend
   */
  public record Lune(
      String executable,
      @Nullable String projectFile,
      List<String> slowTags,
      boolean parallel,
      int workers,
      List<List<String>> dependencyGroups) {}

  /**
   * {@code lunit.studio.*}.
   *
   * @param buildPlaceTemplate a shell command that may still hold {@code ${projectFile}} and {@code
   *     ${placeFile}}
   * @param placeFile null, like the next two, unless it is set
   * @param testTimeout zero unless it is set
   * @param slowTestWarning zero for none
   */
  public record Studio(
      boolean enabled,
      @Nullable String executablePath,
      @Nullable String rojoProject,
      String buildPlaceTemplate,
      Path projectFile,
      @Nullable Path placeFile,
      @Nullable Path bootstrapScript,
      @Nullable Path outputFile,
      boolean quitAfterExecution,
      Duration timeout,
      Duration testTimeout,
      Duration slowTestWarning,
      boolean debug,
      LiveSync liveSync) {}

  /** {@code lunit.studio.liveSync.*}. The port is null unless it is set. */
  public record LiveSync(
      boolean enabled,
      @Nullable Integer port,
      Duration timeout,
      Duration syncDelay,
      Duration loadTimeout) {}

  /**
   * Reads a project's settings.
   *
   * @param cache Troupe's cache folder, under which {@code ${storageDir}} lies
   * @param defaults values that the project's own override, by keys such as {@code lunit.outDir}
   * @throws ToolError if a value has the wrong type
   */
  public static LunitSettings read(Workspace workspace, Path cache, Map<String, ?> defaults) {
    Path root = workspace.root();
    return new SettingsReader(
            root, Compiler.storageOf(root, cache), new SettingsFile(workspace, defaults))
        .read();
  }

  public CompileSettings compile() {
    return new CompileSettings(
        skipCompile,
        compileCommand,
        outDir,
        testsRoot,
        env,
        new CompileSettings.Keys(FILE, "lunit.compileCommand", "lunit.skipCompile"));
  }

  public boolean isTestFile(String path) {
    return testGlob.matches(path) && !excludeGlob.matches(path);
  }
}
