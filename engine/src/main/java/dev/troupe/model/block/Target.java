package dev.troupe.model.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One spec of a block. With no lines and no names, all of it is selected.
 *
 * @param lines select the test or group declared at each, or else the last one above it
 * @param names select a test or group by the names that lead to it
 * @param options what the framework needs to know about this spec alone
 */
public record Target(
    String path, List<Integer> lines, List<List<String>> names, Map<String, Object> options) {
  /** The option that lists the files which the framework loads with this spec, unasked. */
  public static final String COMPANIONS = "companions";

  /** The option that ends the label of a block which runs one part of a spec that was split. */
  public static final String PART = "part";

  /**
   * The option that leaves tests or groups out of the selection, by the names that lead to them.
   */
  public static final String EXCEPT = "except";

  private static final String LOADED_PATH = "loadedPath";

  public Target {
    lines = List.copyOf(lines);
    names = List.copyOf(names);
    options = Map.copyOf(options);
  }

  public static Target whole(String path) {
    return new Target(path, List.of(), List.of(), Map.of());
  }

  /** The same spec under the path of its source, for a framework that knows only the module. */
  public Target compiledFrom(String source) {
    var files = new ArrayList<>(companions());
    files.add(path);
    return new Target(source, lines, names, options)
        .with(LOADED_PATH, path)
        .with(COMPANIONS, files);
  }

  /** The path by which the harness knows it. */
  public String loadedPath() {
    return (String) options.getOrDefault(LOADED_PATH, path);
  }

  public Target with(String option, Object value) {
    var more = new HashMap<>(options);
    more.put(option, value);
    return new Target(path, lines, names, more);
  }

  @SuppressWarnings("unchecked")
  public List<String> companions() {
    return (List<String>) options.getOrDefault(COMPANIONS, List.of());
  }

  @SuppressWarnings("unchecked")
  public List<List<String>> except() {
    return (List<List<String>>) options.getOrDefault(EXCEPT, List.of());
  }

  public Target without(List<List<String>> excepted) {
    return excepted.isEmpty() ? this : with(EXCEPT, List.copyOf(excepted));
  }

  public boolean narrowed() {
    return !lines.isEmpty() || !names.isEmpty() || !except().isEmpty();
  }
}
