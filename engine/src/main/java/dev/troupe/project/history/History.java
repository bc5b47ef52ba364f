package dev.troupe.project.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How long each block took, and which tests failed when they last ran. Not thread-safe. */
public final class History {
  private static final int FORMAT = 0x54524831;
  private static final int MAX_TIMINGS = 200_000;

  /** Oldest first, by suite and label. */
  private final LinkedHashMap<String, Long> timings = new LinkedHashMap<>();

  /** By suite and spec, the names of failed tests. An empty name is the whole spec. */
  private final Map<String, Set<List<String>>> failures = new HashMap<>();

  private boolean isKnown;

  /** A spec as one suite runs it. */
  public record SuiteSpec(String suite, String path) {}

  /** Whether any run has been recorded. */
  public boolean isKnown() {
    return isKnown;
  }

  /** 0 if the block has never finished. */
  public long micros(String suite, String label) {
    return timings.getOrDefault(key(suite, label), 0L);
  }

  public void took(String suite, String label, long micros) {
    timings.putLast(key(suite, label), Math.max(micros, 1));
    if (timings.size() > MAX_TIMINGS) {
      timings.pollFirstEntry();
    }
  }

  public Set<List<String>> failed(String suite, String spec) {
    return failures.getOrDefault(key(suite, spec), Set.of());
  }

  public List<SuiteSpec> failedSpecs() {
    var specs = new ArrayList<SuiteSpec>();
    for (String key : failures.keySet()) {
      String[] parts = key.split("\0", 2);
      specs.add(new SuiteSpec(parts[0], parts[1]));
    }
    return specs;
  }

  /** Whether a block of this suite has ever run to its end. */
  public boolean hasRun(String suite) {
    String start = key(suite, "");
    return timings.keySet().stream().anyMatch(key -> key.startsWith(start));
  }

  public void setFailed(String suite, String spec, Set<List<String>> names) {
    if (names.isEmpty()) {
      failures.remove(key(suite, spec));
    } else {
      failures.put(key(suite, spec), names);
    }
  }

  private static String key(String suite, String name) {
    return suite + "\0" + name;
  }

  byte[] encode() throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeInt(FORMAT);
    out.writeInt(timings.size());
    for (var timing : timings.entrySet()) {
      writeText(out, timing.getKey());
      out.writeLong(timing.getValue());
    }
    out.writeInt(failures.size());
    for (var spec : failures.entrySet()) {
      writeText(out, spec.getKey());
      out.writeInt(spec.getValue().size());
      for (List<String> names : spec.getValue()) {
        out.writeInt(names.size());
        for (String name : names) {
          writeText(out, name);
        }
      }
    }
    return bytes.toByteArray();
  }

  static History decode(ByteBuffer in) throws IOException {
    if (in.getInt() != FORMAT) {
      throw new IOException("another format");
    }
    var history = new History();
    for (int left = in.getInt(); left > 0; left--) {
      history.timings.put(readText(in), in.getLong());
    }
    for (int specs = in.getInt(); specs > 0; specs--) {
      var tests = new HashSet<List<String>>();
      history.failures.put(readText(in), tests);
      for (int left = in.getInt(); left > 0; left--) {
        tests.add(Stream.generate(() -> readText(in)).limit(in.getInt()).toList());
      }
    }
    history.isKnown = true;
    return history;
  }

  static void writeText(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static String readText(ByteBuffer in) {
    var bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
