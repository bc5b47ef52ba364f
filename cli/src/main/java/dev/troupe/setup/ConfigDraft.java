package dev.troupe.setup;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;

/**
 * The config that {@code init} will write.
 *
 * @param backend the default, which is null where each framework should keep its own
 * @param rojo the Rojo project, if one serves every spec
 */
record ConfigDraft(@Nullable String backend, List<SuiteTable> suites, @Nullable String rojo) {
  /** {@code keys} are the further lines of the table, as TOML. */
  record SuiteTable(String name, List<String> include, List<String> keys) {}

  static String quoted(String text) {
    return "\"" + Toml.tomlEscape(text) + "\"";
  }

  static String list(List<String> texts) {
    return texts.stream().map(ConfigDraft::quoted).collect(Collectors.joining(", ", "[", "]"));
  }

  String toml() {
    var text = new StringBuilder();
    for (SuiteTable suite : suites) {
      text.append("[suites.").append(suite.name).append("]\n");
      text.append("include = ").append(list(suite.include)).append('\n');
      suite.keys.forEach(line -> text.append(line).append('\n'));
      text.append('\n');
    }
    if (rojo != null) {
      text.append("[place]\nrojo = ").append(quoted(rojo)).append("\n\n");
    }
    if (backend == null) {
      return text.toString().stripTrailing() + "\n";
    } else if (backend.equals("cloud") || text.indexOf("\"cloud\"") >= 0) {
      text.append(
          "# The place that cloud suites run in. The API key comes from ROBLOX_API_KEY, never from this file.\n");
      text.append("[place]\n# universe_id = 0\n# place_id = 0\n\n");
    }
    return text.append("[settings]\nbackend = ")
        .append(quoted(backend))
        .append("\ntimeout_ms = 5000\n")
        .toString();
  }
}
