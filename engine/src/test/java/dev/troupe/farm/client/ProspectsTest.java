package dev.troupe.farm.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.block.Backend;
import dev.troupe.block.Block;
import dev.troupe.farm.api.Api;
import dev.troupe.supervisor.Tickets;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ProspectsTest {
  private static final long SECOND = 1_000_000_000;
  private static final Block LUNE = Tickets.of(1, 0, Backend.LUNE, null).block();
  private static final Api.Capacity SERVED =
      new Api.Capacity(List.of(new Api.Slots(Set.of("native", "lune"), 1)));

  @Test
  void aBlockThatThisMachineCanRunIsNeverGivenUp() {
    var prospects = new Prospects(List.of(LUNE), List.of(), Api.Capacity.NONE, 0);
    assertThat(prospects.shortfalls()).singleElement().asString().contains("--allow lune");
    assertThat(prospects.hopeless(3600 * SECOND)).isEmpty();
  }

  @Test
  void aFarmThatGoesAwayGetsTimeToComeBack() {
    var prospects = new Prospects(List.of(LUNE), List.of(), SERVED, 0);
    prospects.notHere(Backend.LUNE, "lune is not installed");
    prospects.lost("the farm is unreachable", false, 100 * SECOND);
    prospects.lost("the farm is unreachable", false, 120 * SECOND);
    assertThat(prospects.hopeless(129 * SECOND)).isEmpty();
    assertThat(prospects.hopeless(130 * SECOND).values())
        .containsExactly("the farm is unreachable, and lune is not installed");
    prospects.offered(Api.Capacity.NONE, 130 * SECOND);
    assertThat(prospects.hopeless(159 * SECOND)).isEmpty();
    prospects.offered(SERVED, 159 * SECOND);
    assertThat(prospects.hopeless(999 * SECOND)).isEmpty();
  }

  @Test
  void aFarmWithNoNodesYetGetsTimeForThemToJoin() {
    var prospects = new Prospects(List.of(LUNE), List.of(), Api.Capacity.NONE, 0);
    prospects.notHere(Backend.LUNE, "no");
    assertThat(prospects.hopeless(14 * SECOND)).isEmpty();
    assertThat(prospects.hopeless(15 * SECOND)).hasSize(1);
  }

  @Test
  void aRefusalEndsTheWaitAtOnce() {
    var prospects = new Prospects(List.of(LUNE), List.of(), SERVED, 0);
    prospects.notHere(Backend.LUNE, "no");
    prospects.lost("revoked", true, SECOND);
    assertThat(prospects.hopeless(SECOND)).hasSize(1);
  }
}
