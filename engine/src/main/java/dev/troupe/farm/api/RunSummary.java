package dev.troupe.farm.api;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a client made of its run. Only it can tell, since snapshots, retries and minimums stay with
 * it. What is over a limit is cut off, on both sides of the API.
 *
 * @param verdict {@code passed}, {@code failed}, {@code error} or {@code cancelled}; {@code judged}
 *     for mutants; and from the coordinator, {@code running} or {@code unknown}
 * @param counts by the word that follows each number, such as {@code passed}, in order
 * @param findings errors, failures, doubts and surviving mutants
 * @param omitted how many findings there are besides
 */
public record RunSummary(
    String verdict,
    Map<String, Integer> counts,
    List<Finding> findings,
    int omitted,
    List<SpecTime> slowest) {
  public static final int MAX_FINDINGS = 50;
  public static final int MAX_SLOWEST = 10;
  private static final int MAX_COUNTS = 10;
  private static final int MAX_WORD = 20;
  private static final int MAX_TITLE = 300;
  private static final int MAX_TEXT = 2000;

  public RunSummary {
    verdict = cut(verdict, MAX_WORD);
    var kept = new LinkedHashMap<String, Integer>();
    counts.entrySet().stream()
        .limit(MAX_COUNTS)
        .forEach(
            count -> kept.put(cut(count.getKey(), MAX_WORD), requireNonNull(count.getValue())));
    counts = Collections.unmodifiableMap(kept);
    findings = List.copyOf(findings.subList(0, Math.min(findings.size(), MAX_FINDINGS)));
    slowest = List.copyOf(slowest.subList(0, Math.min(slowest.size(), MAX_SLOWEST)));
  }

  /** For a run whose client has said nothing. */
  public static RunSummary without(String verdict, List<Finding> findings) {
    return new RunSummary(verdict, Map.of(), findings, 0, List.of());
  }

  /**
   * @param place a file and perhaps a line, or empty
   */
  public record Finding(String title, String place, String text) {
    public Finding {
      title = cut(title, MAX_TITLE);
      place = cut(place, MAX_TITLE);
      text = cut(text, MAX_TEXT);
    }
  }

  public record SpecTime(String label, long micros) {
    public SpecTime {
      label = cut(label, MAX_TITLE);
    }
  }

  private static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(length, -1)) + "…";
  }
}
