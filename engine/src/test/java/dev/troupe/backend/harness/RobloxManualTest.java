package dev.troupe.backend.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.input.TextFile;
import dev.troupe.luau.Chunk;
import dev.troupe.luau.LuauVm;
import dev.troupe.project.files.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RobloxManualTest {
  private static final Path PAGE =
      Path.of(System.getProperty("troupe.repository"), "docs/reference/roblox-host.md");
  private static final String MARKER =
      "<!-- RobloxManualTest writes the rest of this page. -->\n\n";

  /** A stale page is rewritten, so that the next run passes once the change is committed. */
  @Test
  void listsWhatTheHostImplements() {
    var catalogue =
        new LuauVm(64 << 20, false)
            .run(
                Chunk.compile(Resources.bytes("troupe/catalogue.luau"), false),
                arguments -> answer(new Values(arguments)));
    String page = TextFile.read(PAGE).replace("\r\n", "\n");
    assertThat(page).contains(MARKER);
    String current = page.substring(0, page.indexOf(MARKER)) + MARKER + catalogue;
    if (!current.equals(page)) {
      TextFile.replace(PAGE, current);
    }

    assertThat(page).as("%s was stale, and has been rewritten", PAGE).isEqualTo(current);
  }

  private static List<?> answer(Values question) {
    return switch (question.text(0)) {
      case "harness" ->
          LuauVm.loadable(
              Chunk.compile(Harness.sourceOf(question.text(1)), false),
              "@" + question.text(1),
              false,
              false);
      case "tree" -> List.of(Map.of("name", "Game", "className", "DataModel"));
      default -> ApiQuestions.answer(question);
    };
  }
}
