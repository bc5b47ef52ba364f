package dev.troupe.frontend.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MarkedSectionTest {
  @Property(seed = "1", tries = 300)
  void addsOnlyItsOwnSectionAndThenOnlyReplacesIt(@ForAll("files") String text) {
    byte[] mine = text.getBytes(StandardCharsets.ISO_8859_1);
    byte[] first = MarkedSection.put("AGENTS.md", mine, "one\n");
    byte[] second = MarkedSection.put("AGENTS.md", first, "two\n");
    assertThat(new String(first, StandardCharsets.ISO_8859_1)).startsWith(text);
    assertThat(second).isEqualTo(MarkedSection.put("AGENTS.md", mine, "two\n"));
  }

  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of(
            "# Title",
            "\n",
            "\r\n",
            " ",
            "\u00E9",
            "\u0085",
            "\u00EF\u00BB\u00BF",
            "see " + MarkedSection.BEGIN,
            "\n```\n" + MarkedSection.END + "\n```\n",
            "\n~~~~\n~~~\n~~~~\n",
            "a `code` span")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
