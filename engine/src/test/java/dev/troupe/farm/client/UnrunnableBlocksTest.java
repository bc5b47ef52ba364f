package dev.troupe.farm.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.farm.api.Api;
import dev.troupe.model.block.Backend;
import dev.troupe.model.block.Block;
import dev.troupe.pipeline.supervisor.Tickets;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UnrunnableBlocksTest {
  private static final long SECOND = 1_000_000_000;
  private static final Block LUNE = Tickets.of(1, 0, Backend.LUNE, null).block();
  private static final Api.Capacity SERVED =
      new Api.Capacity(List.of(new Api.Slots(Set.of("native", "lune"), 1)));

  @Test
  void aBlockThatThisMachineCanRunIsNeverGivenUp() {
    var unrunnable = new UnrunnableBlocks(List.of(LUNE), List.of(), Api.Capacity.NONE, 0);
    assertThat(unrunnable.shortfalls()).singleElement().asString().contains("--allow lune");
    assertThat(unrunnable.hopeless(3600 * SECOND)).isEmpty();
  }

  @Test
  void aFarmThatGoesAwayGetsTimeToComeBack() {
    var unrunnable = new UnrunnableBlocks(List.of(LUNE), List.of(), SERVED, 0);
    unrunnable.notHere(Backend.LUNE, "lune is not installed");
    unrunnable.lost("the farm is unreachable", false, 100 * SECOND);
    unrunnable.lost("the farm is unreachable", false, 120 * SECOND);
    assertThat(unrunnable.hopeless(129 * SECOND)).isEmpty();
    assertThat(unrunnable.hopeless(130 * SECOND).values())
        .containsExactly("the farm is unreachable, and lune is not installed");
    unrunnable.offered(Api.Capacity.NONE, 130 * SECOND);
    assertThat(unrunnable.hopeless(159 * SECOND)).isEmpty();
    unrunnable.offered(SERVED, 159 * SECOND);
    assertThat(unrunnable.hopeless(999 * SECOND)).isEmpty();
  }

  @Test
  void aFarmWithNoNodesYetGetsTimeForThemToJoin() {
    var unrunnable = new UnrunnableBlocks(List.of(LUNE), List.of(), Api.Capacity.NONE, 0);
    unrunnable.notHere(Backend.LUNE, "no");
    assertThat(unrunnable.hopeless(14 * SECOND)).isEmpty();
    assertThat(unrunnable.hopeless(15 * SECOND)).hasSize(1);
  }

  @Test
  void aRefusalEndsTheWaitAtOnce() {
    var unrunnable = new UnrunnableBlocks(List.of(LUNE), List.of(), SERVED, 0);
    unrunnable.notHere(Backend.LUNE, "no");
    unrunnable.lost("revoked", true, SECOND);
    assertThat(unrunnable.hopeless(SECOND)).hasSize(1);
  }
}
