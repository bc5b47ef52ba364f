package dev.troupe.report;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SnapshotTextTest {
  @Property(seed = "9", tries = 500)
  void expandingOnlyMovesEntriesOntoLines(@ForAll("tables") String stored) {
    String expanded = SnapshotText.expand(stored);
    assertThat(expanded).startsWith("{\n  ").endsWith(",\n}");
    assertThat(expanded.replaceAll(",\n *}", " }").replaceAll("\n *", " ")).isEqualTo(stored);
  }

  @Provide
  Arbitrary<String> tables() {
    Arbitrary<String> scalars =
        Arbitraries.of("1", "{}", "\"{ a, b }\"", "\"\\\", \"", "\"\\\\\"", "<function>");
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(scalars, inner)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(items -> "{ " + String.join(", ", items) + " }"),
        1,
        3);
  }
}
