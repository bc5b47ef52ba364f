package dev.troupe.backend.cloud;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Place;
import dev.troupe.project.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Uploads a place file unless the same bytes were the last to go to that place. Thread-safe. */
final class PlaceVersions {
  private final Path folder;

  PlaceVersions(Path cache) {
    folder = cache.resolve("cloud");
  }

  /** The version of the place that holds its file. */
  synchronized long of(Place place, WorkerGroup.Run run, CloudAccount account, OpenCloud cloud) {
    Path file = place.existingFile(run.workspace().root());
    byte[] content;
    try {
      content = Files.readAllBytes(file);
    } catch (IOException e) {
      throw ToolError.cannot("read " + place.file(), e);
    }
    Path record =
        folder.resolve(
            Digest.of(account.address() + " " + place.universeId() + " " + place.placeId()).hex());
    String prefix = Digest.of(content).hex() + " ";
    String known = Files.isRegularFile(record) ? TextFile.read(record) : "";
    if (known.matches(prefix + "\\d{1,18}")) {
      return Long.parseLong(known.substring(prefix.length()));
    }
    run.notes().accept("uploading " + place.file());
    long version =
        cloud.upload(place, content, file.toString().toLowerCase(Locale.ROOT).endsWith(".rbxlx"));
    TextFile.replace(record, prefix + version);
    return version;
  }
}
