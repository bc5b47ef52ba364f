package dev.troupe.report.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.model.result.MutationResult;
import dev.troupe.project.files.Source;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns byte offsets in a file into its lines and columns. */
final class SourceLines {
  private final byte[] bytes;
  private final int[] starts;

  /** Both count from 1. A column counts UTF-16 units, as JavaScript does. */
  record Position(int line, int column) {}

  SourceLines(Source source) {
    bytes = source.bytes();
    starts =
        IntStream.rangeClosed(0, bytes.length)
            .filter(at -> at == 0 || bytes[at - 1] == '\n')
            .toArray();
  }

  static Map<String, SourceLines> of(MutationResult result) {
    return result.sources().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, file -> new SourceLines(file.getValue())));
  }

  Position positionOf(int offset) {
    return new Position(indexOf(offset) + 1, before(offset).length() + 1);
  }

  /** The part of the line that precedes an offset. */
  String before(int offset) {
    return between(starts[indexOf(offset)], offset);
  }

  /** The rest of the line. */
  String after(int offset) {
    int next = indexOf(offset) + 1;
    return between(offset, next < starts.length ? starts[next] : bytes.length).stripTrailing();
  }

  String between(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  private int indexOf(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 2;
  }
}
