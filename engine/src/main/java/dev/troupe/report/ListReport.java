package dev.troupe.report;

import dev.troupe.model.block.Failure;
import dev.troupe.model.block.Recipe;
import dev.troupe.model.result.BlockResult;
import dev.troupe.model.result.RunListener;
import dev.troupe.model.result.RunResult;
import dev.troupe.model.result.TestCase;
import dev.troupe.model.result.TestResult;
import dev.troupe.model.result.Words;
import java.util.List;

/** What {@code troupe list} prints: each test with its place, as text or as JSON lines. */
public final class ListReport implements RunListener {
  private final Console console;
  private final boolean asJson;

  public ListReport(Console console, boolean asJson) {
    this.console = console;
    this.asJson = asJson;
  }

  @Override
  public void finished(RunResult result) {
    var lines = asJson ? new JsonLines(console) : null;
    var text = new StringBuilder();
    for (BlockResult block : result.blocks()) {
      List<String> ids = TestCase.idsOf(block.tests().stream().map(TestResult::test).toList());
      for (int i = 0; i < ids.size(); i++) {
        TestCase test = block.tests().get(i).test();
        Failure failure = block.tests().get(i).failure();
        if (failure != null) {
          console.failure("cannot list " + test.spec() + ": " + failure.message());
        } else if (lines != null) {
          write(lines, ids.get(i), test, block.block().recipe());
        } else {
          text.append(
              console.paint(
                  Console.Style.DIM,
                  Words.visible(new Location(test.spec(), test.line()).toString())));
          text.append("  ")
              .append(Words.line(String.join(" › ", test.names()), Integer.MAX_VALUE))
              .append('\n');
        }
      }
    }
    if (lines != null) {
      lines.flush();
    }
    console.print(text.toString());
    result.notes().forEach(note -> console.note(note.text()));
  }

  private static void write(JsonLines lines, String id, TestCase test, Recipe recipe) {
    lines.object(
        json -> {
          json.writeStringField("id", id);
          JsonLines.writeTexts(json, "path", test.path());
          json.writeStringField("name", test.name());
          JsonEvents.writeSuite(json, recipe);
          json.writeStringField("framework", recipe.framework().toString());
          JsonEvents.writePlace(json, test.spec(), test.line());
        });
  }
}
