package dev.troupe.farm.client;

import dev.troupe.cluster.Sha256;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.Manifest;
import dev.troupe.farm.api.Refusal;
import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.model.block.Block;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.project.config.Project;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files of one run as they were when it began, ready for as many farms' restarts as it sees.
 */
final class RunFiles {

  private final Map<String, byte[]> blobs = new HashMap<>();
  private final Path root;
  private final Set<String> paths;
  private final Manifest manifest;

  private RunFiles(Workspace workspace, RequiredFiles needs, Map<String, String> environment) {
    root = workspace.root().toAbsolutePath().normalize();
    paths = needs.files();
    // A path may leave the root and come back by its name, so the real names are kept.
    int depth =
        Stream.concat(paths.stream(), needs.folders().stream())
            .mapToInt(RunFiles::levelsUp)
            .reduce(1, Math::max);
    int names = root.getNameCount();
    String inside =
        names == 0
            ? "project"
            : root.subpath(Math.max(names - depth, 0), names)
                .toString()
                .replace(File.separatorChar, '/');
    var files = new HashMap<String, Manifest.Content>();
    long bytes = 0;
    for (String path : paths) {
      // Code goes as the run saw it, whatever has been saved since. A spec reads an input's own
      // bytes.
      Manifest.Content content =
          needs.isInput(path) ? packInput(path) : pack(workspace.read(path).bytes(), false);
      files.put(Paths.join(inside, path), content);
      bytes += content.size();
      Manifest.requireWithinLimits(files.size(), bytes);
    }
    Set<String> folders =
        needs.folders().stream()
            .map(folder -> Paths.join(inside, folder))
            .filter(folder -> !folder.isEmpty())
            .collect(Collectors.toSet());
    var links = new HashMap<String, String>();
    for (String path : paths) {
      String own = workspace.pastPackageLinks(path);
      if (!own.equals(path) && paths.contains(own)) {
        links.put(path, own);
      }
    }
    manifest = new Manifest(inside, files, folders, environment, links);
  }

  /**
   * Throws a {@link ToolError} or a {@link Refusal} if the blocks could not run the same elsewhere.
   */
  static RunFiles of(
      Project project, Workspace workspace, List<Block> blocks, List<String> variables) {
    var environment = new HashMap<>(project.environment());
    environment.keySet().removeIf(name -> !variables.contains(name) && !name.equals("CI"));
    return new RunFiles(workspace, RequiredFiles.of(project, workspace, blocks), environment);
  }

  List<String> paths() {
    return paths.stream().sorted(Paths.ORDER).toList();
  }

  Manifest manifest() {
    return manifest;
  }

  byte[] blob(String hash) {
    byte[] content = blobs.get(hash);
    if (content == null) {
      throw new Refusal(Refusal.MALFORMED, "it asked for a file that the run did not offer");
    }
    return content;
  }

  /**
   * Makes an update safe to report, or throws a {@link ToolError} if a verdict in it is not the
   * local one.
   */
  Api.Update vet(Api.Update update) {
    return new Api.Update(
        update.sequence(),
        update.capacity(),
        update.trouble(),
        update.progress().stream().map(this::vet).toList());
  }

  private Progress vet(Progress stretch) {
    return new Progress(
        stretch.block(),
        stretch.attempt(),
        stretch.sequence(),
        stretch.events().stream().map(this::vet).toList(),
        stretch.ending(),
        stretch.micros());
  }

  private Event vet(Event event) {
    if (event instanceof Event.Missed missed) {
      requireNothingWithheld(missed.paths());
    } else if (event instanceof Event.Covered covered && !paths.contains(covered.path())) {
      // A report would read and show that file. Events are counted, so another takes its place.
      return new Event.Printed("");
    }
    return event;
  }

  /** The module is not sent after all, since any node could then ask for any file. */
  private void requireNothingWithheld(List<String> missed) {
    for (String tried : missed) {
      if (!paths.contains(tried)
          && Paths.isLuau(tried)
          && !tried.startsWith("/")
          && new File(root.toFile(), tried).isFile()) {
        throw new ToolError(
            "a computed require needs "
                + tried
                + ", which was not sent; list it under its suite's inputs");
      }
    }
  }

  private Manifest.Content packInput(String path) {
    Path file = root.resolve(path).normalize();
    try {
      if (Files.size(file) > TextFile.MAX_BYTES) {
        throw new IOException("it is larger than the limit of 64 MiB");
      }
      return pack(Files.readAllBytes(file), Files.isExecutable(file));
    } catch (IOException e) {
      throw ToolError.cannot("read " + path, e);
    }
  }

  private Manifest.Content pack(byte[] content, boolean isExecutable) {
    var hashes = new ArrayList<String>();
    for (int start = 0; start < content.length; start += Api.BLOB_BYTES) {
      byte[] blob =
          Arrays.copyOfRange(content, start, Math.min(start + Api.BLOB_BYTES, content.length));
      hashes.add(Sha256.hex(blob));
      blobs.put(hashes.getLast(), blob);
    }
    return new Manifest.Content(content.length, hashes, isExecutable);
  }

  private static int levelsUp(String path) {
    return (int) Arrays.stream(path.split("/")).takeWhile(".."::equals).count();
  }
}
