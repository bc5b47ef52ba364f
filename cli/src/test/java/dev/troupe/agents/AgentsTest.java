package dev.troupe.agents;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentsTest {
  private static final String OLD = "<!-- troupe:begin -->\nold\n<!-- troupe:end -->";

  private final Sandbox project;
  private final Path file;

  AgentsTest(@TempDir Path temporary) {
    project = new Sandbox(temporary).write("a.spec.luau", LEST + "it('x', function() end)");
    file = project.root().resolve("AGENTS.md");
  }

  @Test
  void describesTheFrameworksInUseAndNoPathOfThisMachine() {
    project.write(
        "b.spec.lua", "return function() it('x', function() expect(1).to.equal(1) end) end");
    assertThat(project.run("agents").exits(0).out()).contains("Wrote", "lest, testez");
    assertThat(project.read("AGENTS.md"))
        .contains("### lest", "### TestEZ")
        .doesNotContain("Lunit", "Jest", project.outside().toString());
    assertThat(project.run("agents").exits(0).out()).contains("up to date");
  }

  @Test
  void leavesEveryOtherByteAlone() throws IOException {
    // A byte order mark, Windows line ends, a byte that is not UTF-8, and no last line end.
    String before = "\u00EF\u00BB\u00BF# Caf\u00E9\r\n\r\n";
    String after = "  \r\n\r\nmine\nlast";
    Files.writeString(file, before + OLD + after, StandardCharsets.ISO_8859_1);
    project.run("agents").exits(0);
    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
        .startsWith(before + "<!-- troupe:begin -->\r\n## Tests\r\n")
        .endsWith("\r\n<!-- troupe:end -->" + after)
        .doesNotContain("\nold");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void findsMarkersThatWereRetypedAndKeepsTheFirstLineEnd(String end) {
    project.write(
        "AGENTS.md",
        String.join(end, "a", "<!--troupe:begin-->", "stale", "<!-- Troupe:End -->", "z\r\n"));
    project.run("agents").exits(0);
    assertThat(project.read("AGENTS.md"))
        .startsWith("a" + end + "<!-- troupe:begin -->" + end + "## Tests")
        .endsWith("<!-- troupe:end -->" + end + "z\r\n")
        .doesNotContain(end + "stale");
    assertThat(project.run("agents").exits(0).out()).contains("up to date");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```md\n" + OLD + "\n```",
        "- ```md\n" + OLD + "\n  ```",
        "    <!-- troupe:begin -->\n    old\n    <!-- troupe:end -->"
      })
  void markersInACodeBlockAreOnlyAnExample(String mine) {
    project.write("AGENTS.md", mine).run("agents").exits(0);
    assertThat(project.read("AGENTS.md")).startsWith(mine + "\n\n<!-- troupe:begin -->\n## Tests");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<!-- troupe:begin -->\nmine",
        "<!-- troupe:end -->\n<!-- troupe:begin -->",
        OLD + "\n" + OLD,
        "```\nopen",
        "u\0t\0f\0"
      })
  void refusesAFileThatItCouldDamage(String text) {
    assertThat(project.write("AGENTS.md", text).run("agents").exits(2).err()).contains("AGENTS.md");
    assertThat(project.read("AGENTS.md")).isEqualTo(text);
  }

  @Test
  void writesNothingWhereThereIsNoProject(@TempDir Path elsewhere) {
    var empty = new Sandbox(elsewhere);
    assertThat(empty.run("agents").exits(2).err()).contains("troupe init");
    assertThat(empty.root().resolve("AGENTS.md")).doesNotExist();
  }
}
