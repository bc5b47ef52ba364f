package dev.troupe.pipeline.reporter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FaultShrinkerTest {
  @Property(seed = "18", tries = 200)
  void endsWithJustTheFaultsThatMatter(@ForAll long seed) {
    var random = new Random(seed);
    List<String> all =
        IntStream.range(0, 1 + random.nextInt(40)).mapToObj(number -> "fault " + number).toList();
    List<String> needed = all.stream().filter(_ -> random.nextInt(all.size()) < 2).toList();
    var shrinker = new FaultShrinker(all);
    List<String> fewest = all;
    for (List<String> tried = shrinker.next(); tried != null; tried = shrinker.next()) {
      if (tried.containsAll(needed)) {
        fewest = tried;
        shrinker.stillFails(tried);
      } else {
        shrinker.passes();
      }
    }
    assertThat(fewest).isEqualTo(needed);
  }
}
