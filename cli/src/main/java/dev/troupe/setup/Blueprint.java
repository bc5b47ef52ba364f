package dev.troupe.setup;

import java.util.List;
import java.util.stream.Collectors;

/** The config that {@code init} will write. */
record Blueprint(String backend, List<SuiteTable> suites) {
  /** {@code keys} are the further lines of the table, as TOML. */
  record SuiteTable(String name, List<String> include, List<String> keys) {}

  static String quoted(String text) {
    return "\"" + org.tomlj.Toml.tomlEscape(text) + "\"";
  }

  String toml() {
    var text = new StringBuilder();
    for (SuiteTable suite : suites) {
      text.append("[suites.").append(suite.name).append("]\n");
      text.append(
          suite.include.stream()
              .map(Blueprint::quoted)
              .collect(Collectors.joining(", ", "include = [", "]\n")));
      suite.keys.forEach(line -> text.append(line).append('\n'));
      text.append('\n');
    }
    if (backend.equals("cloud") || text.indexOf("\"cloud\"") >= 0) {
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
