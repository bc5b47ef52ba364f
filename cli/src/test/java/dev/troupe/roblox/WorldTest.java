package dev.troupe.roblox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code @troupe/world}. The specs in {@code src/test/resources/world} describe what it models. */
class WorldTest {
  private static final String PROJECT =
      """
      {"name": "g", "tree": {"$className": "DataModel",
        "ReplicatedStorage": {"$path": "shared", "Tell": {"$className": "RemoteEvent"}},
        "ServerScriptService": {"$path": "server"},
        "ServerStorage": {"$path": "tests"},
        "StarterPlayer": {"StarterPlayerScripts": {"$path": "client"}}}}
      """;

  @TempDir Path folder;

  private Sandbox game(String server, String client) {
    return new Sandbox(folder)
        .write("default.project.json", PROJECT)
        .write("shared/State.luau", "return {}")
        .write("server/Main.server.luau", server)
        .write("client/Main.client.luau", client);
  }

  /** A TestEZ spec of these tests, in which {@code play(name)} joins a new world's server. */
  private static String spec(String tests) {
    return """
        local World = require("@troupe/world")
        local function play(name, options)
          local world = World.new(options)
          local server = world:startServer()
          return server:join({ name = name }), server, world
        end
        return function()
        %s
        end
        """
        .formatted(tests);
  }

  @Test
  void behavesAsTheEngineDoes() {
    Path config = Sandbox.REPOSITORY.resolve("cli/src/test/resources/world/troupe.toml");

    Outcome outcome = new Sandbox(folder).json("--config", config.toString());

    assertThat(outcome.exits(0).verdicts().values()).isNotEmpty().containsOnly("pass");
  }

  @Test
  void whatGoesWrongInRealmFailsOnlyItsTestAndSaysWhere() {
    Outcome outcome =
        game(
                "",
                """
                local name = game.Players.LocalPlayer.Name
                if name == "Error" then error("boom") end
                if name == "Lack" then pcall(game:GetService("TextService").GetTextSize, game.TextService) end
                while name == "Flood" do game.ReplicatedStorage.Tell:FireServer() end
                """)
            .write(
                "troupe.toml",
                "[suites.a]\ninclude = [\"tests/*\"]\nframework = \"testez\"\ntimeout_ms = 60000")
            .write(
                "tests/a.spec.luau",
                spec(
                    """
                    for _, name in { "Error", "Lack", "Flood", "Fine" } do
                      it(name, function() play(name) end)
                    end
                    it("unmet", function() World.new():expectError("boom") end)
                    it("misspelt", function() World.new({ choas = true }) end)
                    it("elsewhere", function() World.new():startServer({ project = "no.json" }) end)
                    """))
            .json()
            .exits(1);

    assertThat(outcome.message("Error"))
        .isEqualTo("error in Error's client: client/Main.client.luau:2: boom");
    assertThat(outcome.message("Lack")).contains("World.stub(\"TextService\", \"GetTextSize\",");
    assertThat(outcome.message("Flood")).contains("a remote is flooded");
    assertThat(outcome.message("unmet")).contains("\"boom\", but none occurred");
    assertThat(outcome.message("misspelt")).contains("no option \"choas\"");
    assertThat(outcome.message("elsewhere")).contains("cannot find the Rojo project no.json");
    assertThat(outcome.verdicts()).containsEntry("Fine", "pass");
  }

  @Test
  void scriptThatNeverYieldsTimesOutAtItsLine() {
    Outcome outcome =
        game("\nwhile true do end", "")
            .write(
                "troupe.toml",
                "[suites.a]\ninclude = [\"tests/*\"]\nframework = \"testez\"\ntimeout_ms = 2000")
            .write("tests/a.spec.luau", spec("it('spins', function() play('Ann') end)"))
            .json()
            .exits(1);

    assertThat(outcome.result("spins").get("failure").toString())
        .contains("timed out", "server/Main.server.luau:2");
  }

  @Test
  void runDependsOnlyOnFilesAndSeed() {
    Sandbox game =
        game(
                """
                local keyed, state = {}, require(game.ReplicatedStorage.State)
                for _, item in Enum.PartType:GetEnumItems() do keyed[item] = item.Name end
                game.Players.PlayerAdded:Connect(function(player)
                  keyed[player], keyed[{}] = player.Name, math.random()
                  keyed[player.Changed:Connect(print)] = Random.new():NextNumber()
                end)
                function state.describe()
                  local parts = { game.JobId, tick(), os.clock(), tostring(keyed) }
                  for _, value in keyed do table.insert(parts, value) end
                  return table.concat(parts, " ")
                end
                """,
                "")
            .write(
                "tests/a.spec.luau",
                spec(
                    """
                    for name, seed in { one = 1, again = 1, other = 2 } do
                      it(name, function()
                        local _, server = play("Ann", { seed = seed, chaos = true })
                        for _ = 1, 8 do server:join() end
                        error(server:require(game.ReplicatedStorage.State).describe(), 0)
                      end)
                    end
                    """));

    Outcome optimised = game.json();
    Outcome alone = game.setEnv("TROUPE_OPTIMISE", "0").json("-t", "again");

    assertThat(optimised.message("one"))
        .contains("Player9")
        .isEqualTo(optimised.message("again"))
        .isEqualTo(alone.message("again"))
        .isNotEqualTo(optimised.message("other"));
  }

  @Test
  void chaosReordersScriptsAndHandlersAndLosesOnlyUnreliableEvents() {
    String script = "table.insert(require(game.ReplicatedStorage.State), script.Name)";
    Outcome outcome =
        game(script, "")
            .write("server/Other.server.luau", script)
            .write(
                "tests/a.spec.luau",
                spec(
                    """
                    it("varies", function()
                      local seen = {}
                      for seed = 1, 12 do
                        local ann, server, world = play("Ann", { seed = seed, chaos = true })
                        seen[server:require(game.ReplicatedStorage.State)[1]] = true
                        for _, class in { "RemoteEvent", "UnreliableRemoteEvent" } do
                          local remote, heard = Instance.new(class, server.game.Workspace), {}
                          world:settle()
                          for _, name in { "older", "newer" } do
                            remote.OnServerEvent:Connect(function() table.insert(heard, name) end)
                          end
                          for _ = 1, 10 do ann.game.Workspace[class]:FireServer() end
                          world:settle()
                          seen[heard[1]], seen[class] = true, seen[class] or #heard < 20
                        end
                      end
                      assert(seen.Main and seen.Other and seen.older and seen.newer)
                      assert(seen.UnreliableRemoteEvent and not seen.RemoteEvent)
                    end)
                    """))
            .json();

    assertThat(outcome.verdicts()).isEqualTo(Map.of("varies", "pass"));
  }

  @Test
  void worksUnderLestAndJestWithNoConfig() {
    String body = "assert(require('@troupe/world').new():startServer():join().player.Character)";
    Outcome outcome =
        game("", "")
            .write("tests/a.spec.luau", "require('@lest').it('lest', function() " + body + " end)")
            .write(
                "tests/b.spec.luau",
                "require(script.Parent.JestGlobals).it('jest', function() " + body + " end)")
            .json();

    assertThat(outcome.verdicts()).isEqualTo(Map.of("lest", "pass", "jest", "pass"));
  }

  @Test
  void otherBackendsSayThatWorldsAreNative() {
    Outcome outcome =
        game("", "").write("tests/a.spec.luau", spec("")).run("--backend", "lune").exits(1);

    assertThat(outcome.out()).contains("worlds do not run on the lune backend");
  }

  @Test
  void suiteKeysShapeTheSpecsOwnGame() {
    String tests =
        "return function() it('%s', function() local state = require(game.ReplicatedStorage.State) %s end) end";
    Outcome outcome =
        game(
                "require(game.ReplicatedStorage.State).side = 'server'",
                "require(game.ReplicatedStorage.State).side = 'client'")
            .write(
                "troupe.toml",
                """
                [suites.server]
                include = ["tests/server.spec.luau"]
                scripts = true
                players = 2
                studio = false

                [suites.client]
                include = ["tests/client.spec.luau"]
                scripts = true
                context = "client"

                [suites.quiet]
                include = ["tests/quiet.spec.luau"]
                players = 1
                """)
            .write(
                "tests/server.spec.luau",
                tests.formatted(
                    "server",
                    "assert(state.side == 'server' and game.Players.Player2.Character and not game:GetService('RunService'):IsStudio())"))
            .write(
                "tests/client.spec.luau",
                tests.formatted(
                    "client",
                    "assert(state.side == 'client' and game.Players.LocalPlayer.Character and script.Name == 'client.spec')"))
            .write(
                "tests/quiet.spec.luau",
                tests.formatted(
                    "quiet", "assert(state.side == nil and #game.Players:GetPlayers() == 1)"))
            .json();

    assertThat(outcome.verdicts())
        .isEqualTo(Map.of("server", "pass", "client", "pass", "quiet", "pass"));
  }
}
