package dev.troupe.farm.store;

import static java.util.Objects.requireNonNull;

import dev.troupe.cluster.Sha256;
import dev.troupe.farm.api.Refusal;
import dev.troupe.input.AtomicMove;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Blobs in a folder of bounded size. Content is checked against its hash both ways, and the least
 * recently used gives way, unless it is reserved. Thread-safe.
 */
public final class BlobStore {
  /** What a file takes on disk however small it is. */
  private static final int LEAST_BYTES = 4096;

  private final Path folder;
  private final long limit;
  private final Map<String, Entry> entries = new LinkedHashMap<>(256, 0.75f, true);
  private long used;
  private long reserved;

  private static final class Entry {
    final long weight;
    boolean isPresent;
    int reservations;

    Entry(long size) {
      weight = weigh(size);
    }
  }

  /** Takes up what an earlier process left in the folder. */
  public BlobStore(Path folder, long limit) {
    this.folder = folder;
    this.limit = limit;
    try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (Sha256.isHex(name)) {
          add(name, Files.size(file)).isPresent = true;
        } else if (name.endsWith(".tmp")) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw ToolError.cannot("open the store in " + folder, e);
    }
    makeRoom();
  }

  public long limit() {
    return limit;
  }

  public synchronized long used() {
    return used;
  }

  /** Holds room for blobs of these sizes until {@link #release}, or throws a {@link Refusal}. */
  public synchronized void reserve(Map<String, Integer> sizes) {
    long alone = 0;
    long more = 0;
    for (var blob : sizes.entrySet()) {
      Entry known = entries.get(blob.getKey());
      if (known != null && known.weight != weigh(blob.getValue())) {
        if (known.reservations > 0) {
          throw new Refusal(Refusal.FULL, "another run gives one of these blobs another size");
        }
        remove(blob.getKey());
      }
      alone += weigh(blob.getValue());
      more += known != null && known.reservations > 0 ? 0 : weigh(blob.getValue());
    }
    if (reserved + more > limit) {
      throw alone > limit
          ? new Refusal(
              Refusal.TOO_LARGE,
              "the run's files do not fit a store of " + (limit >> 20) + " MB; raise store_mb")
          : new Refusal(Refusal.FULL, "other runs fill the store; raise store_mb");
    }
    reserved += more;
    sizes.forEach((hash, size) -> add(hash, size).reservations++);
    makeRoom();
  }

  public synchronized void release(Set<String> hashes) {
    for (String hash : hashes) {
      Entry entry = requireNonNull(entries.get(hash));
      if (--entry.reservations == 0) {
        reserved -= entry.weight;
        if (!entry.isPresent) {
          remove(hash);
        }
      }
    }
  }

  public synchronized boolean has(String hash) {
    Entry entry = entries.get(hash);
    return entry != null && entry.isPresent;
  }

  /** Keeps a blob for which there is room reserved, or throws a {@link Refusal}. */
  public void put(String hash, byte[] content) {
    if (!Sha256.hex(content).equals(hash)) {
      throw new Refusal(Refusal.MALFORMED, "a blob does not match its hash");
    }
    try {
      // The folder may have been cleared away since the process began.
      Path draft =
          Files.write(Files.createTempFile(Files.createDirectories(folder), "", ".tmp"), content);
      try {
        admit(hash, content.length, draft);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw ToolError.cannot("write to the store in " + folder, e);
    }
  }

  /** Null if the blob is absent. One that has been damaged is absent from then on. */
  public byte @Nullable [] get(String hash) {
    if (!has(hash)) {
      return null;
    }
    try {
      byte[] content = Files.readAllBytes(folder.resolve(hash));
      if (Sha256.hex(content).equals(hash)) {
        return content;
      }
    } catch (IOException _) {
      // Unreadable is as bad as wrong, and has the same cure.
    }
    discard(hash);
    return null;
  }

  private synchronized void admit(String hash, int size, Path draft) throws IOException {
    Entry entry = entries.get(hash);
    if (entry == null || entry.weight != weigh(size)) {
      throw new Refusal(Refusal.MALFORMED, "no manifest has a blob of that hash and size");
    } else if (!entry.isPresent) {
      AtomicMove.replace(draft, folder.resolve(hash));
      entry.isPresent = true;
    }
  }

  private synchronized void discard(String hash) {
    Entry entry = entries.get(hash);
    if (entry != null && entry.reservations == 0) {
      remove(hash);
    } else if (entry != null) {
      entry.isPresent = false;
      delete(hash);
    }
  }

  private Entry add(String hash, long size) {
    return entries.computeIfAbsent(
        hash,
        _ -> {
          used += weigh(size);
          return new Entry(size);
        });
  }

  private void makeRoom() {
    for (var oldest = entries.entrySet().iterator(); used > limit && oldest.hasNext(); ) {
      var blob = oldest.next();
      if (blob.getValue().reservations == 0) {
        used -= blob.getValue().weight;
        delete(blob.getKey());
        oldest.remove();
      }
    }
  }

  private void remove(String hash) {
    used -= requireNonNull(entries.remove(hash)).weight;
    delete(hash);
  }

  private void delete(String hash) {
    // One that Windows holds open stays behind, until the next start takes it up again.
    var _ = folder.resolve(hash).toFile().delete();
  }

  private static long weigh(long size) {
    return Math.max(size, LEAST_BYTES);
  }
}
