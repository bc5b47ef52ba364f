package dev.troupe.report.mutation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.troupe.input.Spelling;
import dev.troupe.model.result.Mutant;
import dev.troupe.model.result.MutationResult;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import dev.troupe.project.files.Resources;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Mutants in Stryker's mutation-testing-report-schema, and in a page with its viewer. */
public final class StrykerReport {
  private static final int GOOD_SCORE = 80;
  private static final int POOR_SCORE = 60;
  private static final int MAX_REASON = 500;

  private StrykerReport() {}

  public static String json(MutationResult result, String version) {
    ObjectNode report =
        JsonNodeFactory.instance
            .objectNode()
            .put("schemaVersion", "2")
            .put("projectRoot", result.root().toString());
    report.putObject("thresholds").put("high", GOOD_SCORE).put("low", POOR_SCORE);
    report.putObject("framework").put("name", "Troupe").put("version", version);
    ObjectNode files = report.putObject("files");
    result
        .sources()
        .forEach(
            (path, source) ->
                files
                    .putObject(path)
                    .put("language", "lua")
                    .put("source", source.text())
                    .putArray("mutants"));
    Map<String, SourceLines> lines = SourceLines.of(result);
    int id = 0;
    for (MutationResult.Judged judged : result.judged()) {
      Mutant mutant = judged.mutant();
      ObjectNode entry =
          ((ObjectNode) files.get(mutant.path()))
              .withArrayProperty("mutants")
              .addObject()
              .put("id", Integer.toString(++id))
              .put("mutatorName", mutant.kind())
              .put("replacement", mutant.replacement())
              .put("status", nameOf(judged.status()));
      SourceLines source = requireNonNull(lines.get(mutant.path()));
      ObjectNode location = entry.putObject("location");
      put(location.putObject("start"), source.positionOf(mutant.start()));
      put(location.putObject("end"), source.positionOf(mutant.end()));
      TestResult killer = judged.killer();
      if (killer != null) {
        entry.put(
            "statusReason",
            Words.line(
                killer.test().spec()
                    + " › "
                    + killer.test().name()
                    + ": "
                    + requireNonNull(killer.failure()).message(),
                MAX_REASON));
      }
    }
    return report + "\n";
  }

  /** One page that needs no other file. */
  public static String html(MutationResult result, String version) {
    return """
        <!DOCTYPE html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Mutants</title>
        <script>%s</script>
        <mutation-test-report-app title-postfix="Troupe"></mutation-test-report-app>
        <script>
        const viewer = document.querySelector("mutation-test-report-app");
        viewer.report = %s;
        viewer.addEventListener("theme-changed", () => (document.body.style.background = viewer.themeBackgroundColor));
        </script>
        </html>
        """
        .formatted(
            Resources.text("elements/mutation-test-elements.js"),
            json(result, version).strip().replace("<", "\\u003c"));
  }

  private static void put(ObjectNode into, SourceLines.Position position) {
    into.put("line", position.line()).put("column", position.column());
  }

  private static String nameOf(MutationResult.Status status) {
    return Arrays.stream(Spelling.of(status).split("_"))
        .map(Words::sentence)
        .collect(Collectors.joining());
  }
}
