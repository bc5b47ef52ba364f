package dev.troupe.farm.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.farm.api.Refusal;
import dev.troupe.farm.api.RunRecord;
import dev.troupe.farm.api.RunSummary;
import dev.troupe.input.TextFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunArchiveTest {
  @Test
  void theLatestRunsOutlastARestartAndADamagedFile(@TempDir Path folder) {
    var before = new RunArchive(folder);
    for (int i = 0; i <= RunArchive.KEPT; i++) {
      before.add(run("run" + i, i));
    }
    before.add(run("..", 500));
    assertThat(folder.toFile().list()).hasSize(RunArchive.KEPT);
    TextFile.replace(folder.resolve("damaged.json"), "{\"id\":");

    var after = new RunArchive(folder);
    assertThat(after.recent()).isEqualTo(before.recent()).hasSize(RunArchive.KEPT);
    assertThat(after.recent().getFirst().id()).isEqualTo("..");
    assertThat(after.get("run2")).isEqualTo(run("run2", 2));
    assertThatThrownBy(() -> after.get("run1")).isInstanceOf(Refusal.class);
  }

  @Test
  void aClientCannotFillTheDisk() {
    var finding = new RunSummary.Finding("t", "", "😀".repeat(100_000));
    assertThat(RunSummary.without("failed", Collections.nCopies(1000, finding)).findings())
        .hasSize(RunSummary.MAX_FINDINGS);
    assertThat(finding.text()).hasSizeLessThan(2001).endsWith("😀…");
  }

  private static RunRecord run(String id, long ended) {
    var summary = RunSummary.without("failed", List.of(new RunSummary.Finding("é", "a:1", "<b>")));
    return new RunRecord(id, "shop", "ci", 0, ended, summary, List.of());
  }
}
