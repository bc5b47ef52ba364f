package dev.troupe.farm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedTestFarm.class)
class WorldsOnAFarmTest {
  private final Sandbox game;

  WorldsOnAFarmTest(TestFarm farm, @TempDir Path folder) {
    game =
        farm.client(folder)
            .write(
                "default.project.json",
                """
                {"name": "g", "tree": {"$className": "DataModel", "ServerScriptService": {"$path": "server"}}}
                """)
            .write(
                "server/Main.server.luau",
                """
                local store = game:GetService("DataStoreService"):GetDataStore("Visits")
                for visit = 1, 5 do
                  repeat until pcall(store.IncrementAsync, store, "count", 1)
                end
                local ok, count = pcall(store.IncrementAsync, store, "count", 0)
                assert(not ok or count == 5, "counted twice")
                """);
  }

  private void assertSameShrunkStory(String test, String... command) {
    Function<String, JsonNode> resultWith =
        place ->
            game.run(
                    Stream.concat(
                            Stream.of(command),
                            Stream.of("--seeds", "30", "--reporter", "json", place))
                        .toArray(String[]::new))
                .exits(1)
                .result(test);
    JsonNode far = resultWith.apply("--farm-only");
    JsonNode near = resultWith.apply("--no-farm");
    assertThat(far.path("story").toString())
        .containsOnlyOnce("FAULT")
        .contains("FAULT lost answer");
    for (String field : List.of("story", "seed", "failedSeeds", "failure")) {
      assertThat(far.path(field)).isEqualTo(near.path(field));
    }
  }

  @Test
  void aSpecsStoryIsShrunkAsItIsHere() {
    game.write(
        "a.spec.luau",
        Sandbox.LEST
            + "it('counts', function() require('@troupe/world').new({ chaos = true }):startServer() task.wait(30) end)");
    assertSameShrunkStory("counts", "run");
  }

  @Test
  void soIsAPlaytests() {
    assertSameShrunkStory(
        "server/Main.server.luau:6: counted twice",
        "playtest",
        "--seconds",
        "20",
        "--players",
        "0");
  }
}
