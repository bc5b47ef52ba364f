package dev.troupe.backend.cloud;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import dev.troupe.pipeline.worker.WorkerGroup;
import dev.troupe.project.config.Place;
import dev.troupe.project.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Uploads a place file unless the same bytes were the last to go to that place. Thread-safe. */
final class PlaceVersions {
  private static final int MAX_UPLOAD_BYTES = 10 << 20;
  private static final Pattern RECORD = Pattern.compile("(\\w+) (\\d{1,18})");

  private record Upload(String digest, long version) {}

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
    String digest = Digest.of(content).hex();
    Optional<Upload> known = last(place, account).filter(upload -> upload.digest.equals(digest));
    if (known.isPresent()) {
      return known.get().version;
    }
    run.notes().accept("uploading " + place.file() + ", which becomes the place's latest save");
    boolean isXml = file.toString().toLowerCase(Locale.ROOT).endsWith(".rbxlx");
    long version;
    try {
      version = cloud.upload(place, isXml ? withoutTrailingSpace(content) : content, isXml);
    } catch (ToolError e) {
      // It is sent all the same, so that the service decides if its limit has grown.
      throw content.length <= MAX_UPLOAD_BYTES
          ? e
          : new ToolError(
              "%s\n%s is over Open Cloud's limit of 10 MiB; upload a smaller place (an .rbxl is far smaller than an .rbxlx), or save it from Studio and remove [place] file"
                  .formatted(e.getMessage(), place.file()));
    }
    TextFile.replace(recordOf(place, account), digest + " " + version);
    return version;
  }

  /** The version that the latest upload from this machine made. */
  synchronized Optional<Long> lastUploaded(Place place, CloudAccount account) {
    return last(place, account).map(Upload::version);
  }

  private Optional<Upload> last(Place place, CloudAccount account) {
    Path record = recordOf(place, account);
    Matcher known = RECORD.matcher(Files.isRegularFile(record) ? TextFile.read(record) : "");
    return known.matches()
        ? Optional.of(new Upload(known.group(1), Long.parseLong(known.group(2))))
        : Optional.empty();
  }

  private Path recordOf(Place place, CloudAccount account) {
    return folder.resolve(
        Digest.of(account.address() + " " + place.universeId() + " " + place.placeId()).hex());
  }

  /** Open Cloud refuses XML that has a newline after its last tag. */
  private static byte[] withoutTrailingSpace(byte[] xml) {
    int end = xml.length;
    while (end > 0 && Character.isWhitespace(xml[end - 1])) {
      end--;
    }
    return Arrays.copyOf(xml, end);
  }
}
