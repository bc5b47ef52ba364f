package dev.troupe.roblox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.input.TextFile;
import dev.troupe.project.files.Paths;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code examples/game}, and the classic faults that chaos has to find in copies of it. */
class ExampleGameTest {
  private static final String PROFILES = "src/server/Profiles.luau";
  private static final String REJOIN = "keeps a purchase on a quick rejoin to another server";
  private static final String ONCE = "grants a purchase exactly once, whatever goes wrong";

  private final Sandbox game;

  ExampleGameTest(@TempDir Path folder) throws IOException {
    game = new Sandbox(folder);
    Path example = Sandbox.REPOSITORY.resolve("examples/game");
    try (var files = Files.walk(example)) {
      files
          .filter(Files::isRegularFile)
          .forEach(file -> game.write(Paths.of(example, file), TextFile.read(file)));
    }
  }

  private void plant(String path, String sound, String faulty) {
    assertThat(game.read(path)).containsOnlyOnce(sound);
    game.write(path, game.read(path).replace(sound, faulty));
  }

  /** The faults in the story of a test that only some seeds fail. */
  private List<String> faultsBehind(String test) {
    JsonNode result = game.json("--seeds", "200", "--filter", test).exits(1).result(test);
    assertThat(result.path("attempt").asInt()).isOne();
    assertThat(result.path("failedSeeds").asInt()).isBetween(1, 150);
    return result
        .path("story")
        .valueStream()
        .map(JsonNode::asText)
        .filter(line -> line.contains("FAULT"))
        .toList();
  }

  @Test
  void theSoundGamePassesUnderEverySeed() {
    assertThat(game.json().exits(0).verdicts().values())
        .hasSizeGreaterThan(10)
        .containsOnly("pass");
    for (String test : List.of(REJOIN, ONCE)) {
      assertThat(
              game.json("--seeds", "200", "--filter", test)
                  .exits(0)
                  .result(test)
                  .path("seeds")
                  .asInt())
          .isEqualTo(200);
    }
    game.run("playtest", "--seeds", "200", "--seconds", "5").exits(0);
  }

  @Test
  void theEditorsTypesNameEveryMemberOfAWorld() {
    game.run("init", "--types").exits(0);
    game.write(
        "tests/names.spec.luau",
        Sandbox.LEST
            + """
            local World = require("@troupe/world")
            it("lists", function()
              local world = World.new()
              local server = world:startServer()
              for _, handle in { world, server, server:join() } do
                local _, complaint = pcall(function() return handle.absent end)
                print((complaint:match("it has (.*)"):gsub(", ", "\\n")))
              end
              for name in World do print(name) end
              for _, service in { "dataStores", "memoryStores", "messaging", "http", "purchases", "badges", "teleports", "users", "textFilter", "analytics" } do
                for name in world[service] do print(name) end
              end
            end)
            """);
    String types = game.read(".lest/troupe/world.luau");
    assertThat(game.read(".luaurc")).contains("\"troupe\": \"./.lest/troupe\"", "\"lest\": ");
    assertThat(game.json("names").exits(0).result("lists").path("output").asText().lines())
        .hasSizeGreaterThan(70)
        .filteredOn(name -> !Pattern.compile("\\s" + name + ": ").matcher(types).find())
        .isEmpty();
  }

  @Test
  void seedsFindARewardThatARetriedWriteGrantsTwice() {
    plant(PROFILES, "isSaving = false }", "isSaving = false, saved = record.data.coins }");
    plant(
        PROFILES,
        "profile.isSaving = true",
        "profile.isSaving = true local gain = profile.data.coins - profile.saved profile.saved += gain");
    plant(
        PROFILES,
        "return { data = profile.data,",
        "local data = table.clone(profile.data) data.coins = record.data.coins + gain return { data = data,");

    assertThat(faultsBehind(ONCE))
        .singleElement()
        .asString()
        .contains("lost answer", "UpdateAsync");
  }

  @Test
  void seedsFindDataThatAQuickRejoinLoses() {
    plant(PROFILES, "if held and held.session ~= session and", "if false and");

    assertThat(faultsBehind(REJOIN)).singleElement().asString().contains("the server: UpdateAsync");
  }

  @Test
  void seedsFindAScriptThatReliesOnStartOrder() {
    plant(
        "src/server/Chest.server.luau",
        "local DAY_SECONDS",
        "_G.prices = Catalog.PRICES local DAY_SECONDS");
    plant(
        "src/server/Shop.server.luau",
        "function Repl",
        "local sword = _G.prices.Sword function Repl");
    game.run("playtest").exits(0);

    assertThat(game.run("playtest", "--seeds", "200", "--seconds", "1").exits(1).out())
        .contains("Shop.server.luau:", "of 200 seeds")
        .containsOnlyOnce("FAULT")
        .contains("FAULT script order: the server");
  }
}
