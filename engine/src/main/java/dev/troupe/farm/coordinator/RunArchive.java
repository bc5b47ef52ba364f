package dev.troupe.farm.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.cluster.PrivateFile;
import dev.troupe.cluster.Sha256;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.FarmStatus.FinishedRun;
import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.api.RunRecord;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The latest finished runs, each in a file. A file that cannot be read or written costs only its
 * own run's page. Thread-safe.
 */
final class RunArchive {
  private static final Logger LOG = LoggerFactory.getLogger(RunArchive.class);
  static final int KEPT = 100;

  private final Path folder;
  private final List<FinishedRun> newestFirst = new ArrayList<>();

  RunArchive(Path folder) {
    this.folder = folder;
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Files.createDirectories(folder), "*.json")) {
      files.forEach(this::load);
    } catch (IOException e) {
      LOG.warn("Cannot read the finished runs in {}: {}", folder, e.toString());
    }
    newestFirst.sort(Comparator.comparingLong(FinishedRun::ended).reversed());
  }

  synchronized List<FinishedRun> recent() {
    return List.copyOf(newestFirst);
  }

  synchronized void add(RunRecord run) {
    newestFirst.removeIf(known -> known.id().equals(run.id()));
    newestFirst.addFirst(run.inBrief());
    try {
      while (newestFirst.size() > KEPT) {
        Files.deleteIfExists(fileOf(newestFirst.removeLast().id()));
      }
      PrivateFile.write(fileOf(run.id()), new String(ApiJson.write(run), UTF_8));
    } catch (IOException | ToolError e) {
      LOG.warn("Cannot keep run {}: {}", run.id(), e.getMessage());
    }
  }

  /** Throws a {@link Refusal} if the run is not kept. */
  RunRecord get(String id) {
    try {
      return read(fileOf(id));
    } catch (IOException | Refusal _) {
      throw new Refusal(Refusal.NOT_FOUND, "it has no such run, or no longer");
    }
  }

  private void load(Path file) {
    try {
      newestFirst.add(read(file).inBrief());
    } catch (IOException | Refusal e) {
      LOG.warn("Leaving out {}: {}", file, e.getMessage());
    }
  }

  private static RunRecord read(Path file) throws IOException {
    return ApiJson.read(Files.readAllBytes(file), RunRecord.class);
  }

  /** Clients choose ids, and not every id makes a file's name on every system. */
  private Path fileOf(String id) {
    return folder.resolve(Sha256.hex(id.getBytes(UTF_8)) + ".json");
  }
}
