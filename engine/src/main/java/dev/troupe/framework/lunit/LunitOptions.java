package dev.troupe.framework.lunit;

import dev.troupe.model.request.RunFlags;
import java.util.List;
import java.util.Map;

/**
 * What a run asks of its Lunit suites, beyond its selection.
 *
 * @param full whether to run the tests that have one of {@code lunit.lune.slowTags}
 * @param filters keep the tests whose file, class, method or display name holds any, in any case
 * @param defaults settings beneath the project's own, by keys such as {@code lunit.outDir}
 * @param standalone whether to ignore the settings that an editor lends
 * @param mustMatch whether a run with no test is an error
 */
public record LunitOptions(
    boolean full,
    List<String> filters,
    Map<String, ?> defaults,
    boolean standalone,
    boolean mustMatch)
    implements RunFlags {
  /** What a run has if it asks for nothing. */
  public static final LunitOptions USUAL = new LunitOptions(false, List.of(), Map.of());

  static final String KEY = "lunit";

  public LunitOptions(boolean full, List<String> filters, Map<String, ?> defaults) {
    this(full, filters, defaults, false, false);
  }

  /** As the options of a {@link RunRequest}. */
  public Map<String, Object> forRequest() {
    return Map.of(KEY, this);
  }

  @Override
  public List<String> flags() {
    return full ? List.of("--full") : List.of();
  }
}
