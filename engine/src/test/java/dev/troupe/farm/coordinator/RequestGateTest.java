package dev.troupe.farm.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.cluster.FarmFolder;
import dev.troupe.cluster.FarmSettings;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.farm.api.Refusal;
import dev.troupe.input.TextFile;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestGateTest {
  private static final long SECOND = 1_000_000_000;

  private final RequestGate gate;
  private final String bearer;

  RequestGateTest(@TempDir Path folder) {
    var _ = FarmFolder.create(folder, FarmUrl.parse("https://localhost:7420"), null);
    gate = new RequestGate(FarmSettings.read(folder).tokens(), 2);
    bearer = "Bearer " + TextFile.read(folder.resolve(FarmFolder.TOKEN));
  }

  @Test
  void aTokenHasItsRateAndNoMore() {
    assertThat(Stream.of(0L, 0L, 0L, SECOND / 2, SECOND / 2).map(now -> status(bearer, now)))
        .containsExactly(200, 200, 429, 200, 429);
  }

  @Test
  void strangersUseUpOnlyTheirOwnAllowance() {
    assertThat(IntStream.range(0, 30).map(guess -> status("Bearer " + guess, 0)).distinct())
        .containsExactly(401, 429);
    assertThat(status(bearer, 0)).isEqualTo(200);
  }

  private int status(String authorization, long now) {
    try {
      var _ = gate.admit(authorization, true, now);
      return 200;
    } catch (Refusal refusal) {
      return refusal.status();
    }
  }
}
