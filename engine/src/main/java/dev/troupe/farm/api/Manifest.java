package dev.troupe.farm.api;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.cluster.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a node needs to rebuild a project in a sandbox. No path in a manifest can leave that.
 *
 * @param root the project's folder, which is deep enough to hold what it requires from above
 * @param folders those that must exist even if they are empty
 * @param environment the variables that the client named
 * @param links by project path, the file that each copy of a linked module stands for
 */
public record Manifest(
    String root,
    Map<String, Content> files,
    Set<String> folders,
    Map<String, String> environment,
    Map<String, String> links) {
  /** The variables that only a node may set. */
  public static final Pattern NODES_OWN =
      Pattern.compile(
          "(?i)PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|TEMP|TMP|TMPDIR|TROUPE_STUDIO_PLUGINS");

  public static final int MAX_FILES = 100_000;
  public static final long MAX_BYTES = 512L << 20;

  private static final int MAX_PATH = 1024;
  private static final Pattern ESCAPE =
      Pattern.compile("(^|/)\\.{0,2}(/|$)|[\\\\\\x00]|^[A-Za-z]:");

  /** One file, as the hashes of its blobs in order. */
  public record Content(long size, List<String> blobs, boolean executable) {
    public Content {
      blobs = List.copyOf(blobs);
      if (size < 0
          || blobs.size() != Math.ceilDiv(size, Api.BLOB_BYTES)
          || !blobs.stream().allMatch(Sha256::isHex)) {
        throw new Refusal(Refusal.MALFORMED, "a file needs one SHA-256 for each MiB of its size");
      }
    }

    public int sizeOf(int blob) {
      return (int) Math.min(Api.BLOB_BYTES, size - (long) blob * Api.BLOB_BYTES);
    }
  }

  public Manifest {
    requireWithinLimits(
        files.size() + folders.size(), files.values().stream().mapToLong(Content::size).sum());
    requireInside(root);
    files.keySet().forEach(Manifest::requireInside);
    folders.forEach(Manifest::requireInside);
    files = Map.copyOf(files);
    folders = Set.copyOf(folders);
    environment = Map.copyOf(environment);
    links = Map.copyOf(requireNonNullElse(links, Map.of()));
    links.values().forEach(Manifest::requireInside);
  }

  public Manifest(
      String root,
      Map<String, Content> files,
      Set<String> folders,
      Map<String, String> environment) {
    this(root, files, folders, environment, Map.of());
  }

  public static void requireWithinLimits(int files, long bytes) {
    if (files > MAX_FILES || bytes > MAX_BYTES) {
      throw new Refusal(
          Refusal.TOO_LARGE,
          "a run may send at most 100,000 files and 512 MiB; narrow the suites' inputs");
    }
  }

  /** The size of each blob, by its hash. */
  public Map<String, Integer> blobSizes() {
    var sizes = new HashMap<String, Integer>();
    for (Content file : files.values()) {
      for (int i = 0; i < file.blobs.size(); i++) {
        Integer other = sizes.put(file.blobs.get(i), file.sizeOf(i));
        if (other != null && other != file.sizeOf(i)) {
          throw new Refusal(Refusal.MALFORMED, "one blob is given two sizes");
        }
      }
    }
    return sizes;
  }

  @Override
  public String toString() {
    return "the manifest of " + root;
  }

  private static void requireInside(String path) {
    if (path.length() > MAX_PATH || ESCAPE.matcher(path).find()) {
      throw new Refusal(
          Refusal.MALFORMED,
          "\"%.200s\" is not a plain relative path of at most %d characters"
              .formatted(path, MAX_PATH));
    }
  }
}
