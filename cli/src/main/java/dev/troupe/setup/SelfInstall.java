package dev.troupe.setup;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.Objects.requireNonNull;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Resources;
import dev.troupe.project.files.Workspace;
import dev.troupe.project.process.Programs;
import dev.troupe.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code troupe self}: copies the distribution to {@code ~/.troupe}, and puts it on {@code PATH}.
 */
public final class SelfInstall {
  private static final String MARK = "# added by troupe (self install)";
  private static final List<String> PROFILES =
      List.of(".profile", ".bash_profile", ".bashrc", ".zshrc");

  /** Lists what was installed, so that nothing else in the folder is ever removed. */
  private static final String MANIFEST = "installed.txt";

  private final Map<String, String> environment;
  private final Console console;
  private final Path home;
  private final Path target;

  public SelfInstall(Map<String, String> environment, Console console) {
    this.environment = environment;
    this.console = console;
    home =
        Path.of(
            environment.getOrDefault(
                Programs.WINDOWS ? "USERPROFILE" : "HOME", System.getProperty("user.home")));
    target = home.resolve(".troupe");
  }

  public void install(Path distribution) {
    try {
      if (!Files.exists(target) || !Files.isSameFile(distribution, target)) {
        copy(distribution);
      }
    } catch (IOException e) {
      throw ToolError.cannot("install Troupe in " + target, e);
    }
    console.print("Installed Troupe in " + target + "\n");
    if (Programs.WINDOWS) {
      editWindowsPath("add");
    } else {
      for (Path profile : profiles()) {
        if (new LineFile(profile)
            .add("export PATH=\"$HOME/.troupe/bin:$PATH\" " + MARK, line -> line.contains(MARK))) {
          console.print("Added it to PATH in " + profile + "\n");
        }
      }
    }
    console.print("Open a new terminal, and run `troupe` in a project.\n");
  }

  /** Those that exist, and the one that the user's shell needs: zsh reads none of the others. */
  private List<Path> profiles() {
    boolean usesZsh = environment.getOrDefault("SHELL", "").endsWith("/zsh");
    List<Path> profiles =
        PROFILES.stream()
            .map(home::resolve)
            .filter(file -> Files.exists(file) || (usesZsh && file.endsWith(".zshrc")))
            .toList();
    return profiles.isEmpty() ? List.of(home.resolve(PROFILES.getFirst())) : profiles;
  }

  public void uninstall() {
    if (Programs.WINDOWS) {
      editWindowsPath("remove");
    }
    for (String name : PROFILES) {
      if (new LineFile(home.resolve(name)).remove(line -> line.contains(MARK))) {
        console.print("Removed it from PATH in " + home.resolve(name) + "\n");
      }
    }
    boolean wasInstalled = Files.exists(target.resolve(MANIFEST));
    removeInstalledFiles();
    if (Files.exists(target)) {
      console.note(target + " is left, since it holds files that are in use or are not Troupe's");
    }
    console.print(
        wasInstalled ? "Uninstalled Troupe\n" : "Troupe is not installed in " + target + "\n");
  }

  private void copy(Path distribution) throws IOException {
    List<String> files;
    try (var paths = Files.walk(distribution)) {
      files =
          paths
              .filter(Files::isRegularFile)
              .map(file -> Paths.of(distribution, file))
              .filter(path -> !path.equals(MANIFEST))
              .toList();
    }
    removeInstalledFiles();
    TextFile.replace(target.resolve(MANIFEST), String.join("\n", files) + "\n");
    for (String file : files) {
      Files.createDirectories(target.resolve(file).getParent());
      // The AOT caches hold only while the jars keep their times.
      Files.copy(
          distribution.resolve(file),
          target.resolve(file),
          StandardCopyOption.COPY_ATTRIBUTES,
          StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private void removeInstalledFiles() {
    Path manifest = target.resolve(MANIFEST);
    if (Files.exists(manifest)) {
      for (String file :
          (TextFile.read(manifest) + MANIFEST).lines().map(line -> Paths.join("", line)).toList()) {
        // Deleting a folder fails, as it should, until it is empty.
        Path path = target.resolve(file);
        while (!Paths.isOutside(file) && path.startsWith(target) && path.toFile().delete()) {
          path = requireNonNull(path.getParent());
        }
      }
    }
  }

  private void editWindowsPath(String verb) {
    var variables = new HashMap<>(environment);
    variables.putAll(Map.of("TROUPE_BIN", target.resolve("bin").toString(), "TROUPE_VERB", verb));
    String script =
        Base64.getEncoder()
            .encodeToString(Resources.text("troupe/init/path.ps1").getBytes(UTF_16LE));
    var result =
        Programs.run(
            new Workspace(home, variables, false),
            List.of("powershell", "-NoProfile", "-NonInteractive", "-EncodedCommand", script),
            "edit PATH by hand");
    if (result.status() != 0) {
      throw new ToolError(
          "cannot edit PATH: "
              + result.errors().strip()
              + "; "
              + verb
              + " "
              + target.resolve("bin")
              + " by hand");
    }
  }
}
