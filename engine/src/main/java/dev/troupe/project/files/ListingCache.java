package dev.troupe.project.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps listings between runs, because on Unix Java asks for the kind of each entry in turn. A
 * listing holds while its folder has the same status change time, which every change to its entries
 * moves and no program can set back. Windows has no such time, and needs no cache.
 */
final class ListingCache {
  static final ListingCache SHARED = new ListingCache(Duration.ofSeconds(3));

  private static final int MAX_ENTRIES = 500_000;

  private final Duration granularity;
  private final Map<List<Object>, Kept> kept = new ConcurrentHashMap<>();
  private final AtomicInteger entries = new AtomicInteger();

  private record Kept(Map<String, Object> stamp, FolderListing listing) {}

  /**
   * A folder that changed within {@code granularity} could change again and keep its time, so it is
   * not kept.
   */
  ListingCache(Duration granularity) {
    this.granularity = granularity;
  }

  FolderListing of(String folder, Path place) {
    if (!place.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return new FolderListing(folder, place);
    }
    Instant settled = Instant.now().minus(granularity);
    Map<String, Object> stamp;
    try {
      stamp = Files.readAttributes(place, "unix:ctime,ino,dev");
    } catch (IOException _) {
      return new FolderListing(folder, place);
    }
    List<Object> key = List.of(folder, place);
    Kept known = kept.get(key);
    if (known != null && known.stamp.equals(stamp)) {
      return known.listing;
    }
    var listing = new FolderListing(folder, place);
    if (stamp.get("ctime") instanceof FileTime changed && changed.toInstant().isBefore(settled)) {
      if (entries.addAndGet(listing.size() + 1) > MAX_ENTRIES) {
        kept.clear();
        entries.set(listing.size());
      }
      kept.put(key, new Kept(stamp, listing));
    }
    return listing;
  }
}
