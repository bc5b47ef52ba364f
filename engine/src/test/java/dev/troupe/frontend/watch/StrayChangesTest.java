package dev.troupe.frontend.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StrayChangesTest {
  private final List<String> warnings = new ArrayList<>();
  @TempDir Path root;

  @Test
  void whatSpecsLeaveBehindStopsEarningPasses() throws IOException {
    var strays = new StrayChanges(root);
    strays.note("made and deleted", true);
    assertThat(strays.take(warnings::add)).isEmpty();
    assertThat(passWriting(strays, "same", "text")).containsExactly("same");
    assertThat(passWriting(strays, "same", "text")).isEmpty();
    assertThat(warnings).isEmpty();
    for (int pass = 0; pass < 3; pass++) {
      assertThat(passWriting(strays, "log", "pass " + pass)).containsExactly("log");
    }
    assertThat(passWriting(strays, "log", "again")).isEmpty();
    assertThat(passWriting(strays, "log", "and again")).isEmpty();
    assertThat(warnings).singleElement().asString().startsWith("log changes during every pass");
  }

  private List<String> passWriting(StrayChanges strays, String file, String text)
      throws IOException {
    strays.passBegan();
    Files.writeString(root.resolve(file), text);
    strays.note(file, false);
    return strays.take(warnings::add);
  }
}
