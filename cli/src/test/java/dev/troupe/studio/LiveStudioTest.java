package dev.troupe.studio;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import com.sun.net.httpserver.HttpServer;
import dev.troupe.input.TextFile;
import dev.troupe.plugin.PluginModel;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

class LiveStudioTest {
  private final Sandbox box;
  private final List<OpenStudio> studios = new ArrayList<>();
  private final int port;

  LiveStudioTest(@TempDir Path folder) {
    box = new Sandbox(folder);
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/answer.luau", "\uFEFFreturn { value = 42 } -- é\r\n");
    configure("live = true");
    port = OpenStudio.install(box);
  }

  @AfterEach
  void closeStudios() {
    studios.forEach(OpenStudio::close);
  }

  private void configure(String suite) {
    box.write(
        "troupe.toml",
        """
        [studio]
        executable = '%s'
        [place]
        rojo = "default.project.json"
        [suites.engine]
        include = ["tests/*.spec.luau"]
        backend = "studio"
        %s
        """
            .formatted(StandIns.studio(box), suite));
  }

  private void spec(String name, String body) {
    box.write(
        "tests/" + name + ".spec.luau", LEST + "it('%s', function() %s end)".formatted(name, body));
  }

  private OpenStudio open() {
    studios.add(
        new OpenStudio(
            box,
            StandIns.build(box, box.outside().resolve(studios.size() + ".rbxl")),
            List.of(port)));
    studios.getLast().awaitPanel("Connected");
    return studios.getLast();
  }

  @Test
  void runsInTheOpenPlaceAndLeavesNothingBehind() {
    OpenStudio studio = open();
    String body =
        """
        local answer = require("../src/answer")
        expect({ answer.value, _G.seen }).toEqual({ 42 })
        answer.value, _G.seen = 0, true
        task.spawn(function() while true do task.wait() workspace:SetAttribute("ticked", true) end end)
        task.wait(0.05)
        """;
    spec("a", body);
    spec("b", body);
    String instances = studio.ask("eval return #game:GetDescendants()");

    assertThat(box.json().exits(0).verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass"));

    assertThat(StandIns.starts(box)).isEmpty();
    studio.awaitPanel("Last run: 2 passed, 0 failed");
    assertThat(
            studio.ask(
                "eval workspace:SetAttribute('ticked', false) task.wait(0.1) return workspace:GetAttribute('ticked') or _G.seen"))
        .isEqualTo("nil");
    assertThat(studio.ask("eval return #game:GetDescendants()")).isEqualTo(instances);
    assertThat(box.run("studio", "status").exits(0).out())
        .contains("127.0.0.1:" + port, "connected to this project");
  }

  @Test
  @Execution(CONCURRENT)
  void aStudioThatNeverConnectsIsLaunchedInstead() {
    spec("a", "");

    assertThat(box.run().exits(0).err())
        .contains("Launching Studio, because no open Studio is connected");
    assertThat(StandIns.starts(box)).hasSize(1);
  }

  @Test
  void anotherSpellingOfTheProjectsFolderFindsItsStudio() throws IOException {
    open();
    spec("a", "");
    Path link = Files.createSymbolicLink(box.outside().resolve("link"), box.root());

    box.run("--config", link.resolve("troupe.toml").toString()).exits(0);

    assertThat(StandIns.starts(box)).isEmpty();
  }

  @Test
  void waitsForRojoToBringThePlaceUpToDate() {
    OpenStudio studio = open();
    box.write("src/answer.luau", "return { value = 43 }");
    spec("a", "expect(require('../src/answer').value).toBe(43)");

    Running run = box.begin();
    studio.awaitPanel("Checking the place");
    studio.sync("answer", "return { value = 43 }");

    run.finish().exits(0);
  }

  @Test
  @Execution(CONCURRENT)
  void aPlaceWithOtherCodeIsPassedOverForALaunchedStudio() throws IOException {
    OpenStudio studio = open();
    box.write("src/answer.luau", "return { value = 0 }").write("src/added.luau", "return 1");
    spec("a", "expect(require('../src/answer').value).toBe(42)");

    String[] reasons = {
      "ReplicatedStorage.Lib.added is missing",
      "ReplicatedStorage.Lib.answer differs from src/answer.luau",
      "Rojo is connected"
    };
    assertThat(box.run("studio", "status").out())
        .contains("cannot run in an open Studio")
        .contains(reasons);

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("a", "fail"));
    assertThat(outcome.err()).contains("Launching Studio, because").contains(reasons);
    assertThat(StandIns.starts(box)).hasSize(1);

    Files.delete(box.root().resolve("src/added.luau"));
    studio.sync("answer", "return { value = 0 }");
    assertThat(box.run("studio", "status").out()).contains("tests:   run in the open Studio");
  }

  @Test
  @Execution(CONCURRENT)
  void aPlaceThatChangesDuringTheRunEndsItAndLaunchesNothing() {
    open();
    // These are too many for one batch, and each changes the place as an edit would.
    IntStream.range(0, 70)
        .forEach(
            number -> spec("s" + number, "game.ReplicatedStorage.Lib.answer.Source = 'return 0'"));

    assertThat(box.json().exits(2).err()).contains("answer differs from src/answer.luau");
    assertThat(StandIns.starts(box)).isEmpty();
  }

  @Test
  void aDeletedModuleThatThePlaceStillHoldsCannotBeRequired() throws IOException {
    box.write("src/gone/deep.luau", "return 1")
        .write("src/kept/byHand.luau", "return 1")
        .write("src/kept/init.meta.json", "{\"ignoreUnknownInstances\": true}");
    open();
    for (String path : List.of("src/gone/deep.luau", "src/gone", "src/kept/byHand.luau")) {
      Files.delete(box.root().resolve(path));
    }
    spec("gone", "require(game.ReplicatedStorage.Lib.gone.deep)");
    spec("kept", "require(game.ReplicatedStorage.Lib.kept.byHand)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("gone", "fail", "kept", "pass"));
    assertThat(outcome.message("gone")).contains("is in the place but not in the project");
  }

  @Test
  void studiosShareTheBlocksAndTakeOverFromOneThatCloses() {
    OpenStudio doomed = open();
    OpenStudio survivor = open();
    for (String name : List.of("a", "b", "c")) {
      spec(
          name,
          "workspace:SetAttribute('began', true) repeat task.wait() until workspace:GetAttribute('go')");
    }
    Running run = box.begin("--reporter", "json");
    for (OpenStudio studio : studios) {
      Running.await(
          () -> "a block in each",
          () -> studio.ask("eval return workspace:GetAttribute('began')").equals("true"));
    }

    doomed.close();
    survivor.ask("eval workspace:SetAttribute('go', true)");

    assertThat(run.finish().exits(0).verdicts())
        .isEqualTo(Map.of("a", "pass", "b", "pass", "c", "pass"));
  }

  @Test
  void losingTheLastStudioKeepsWhatHadFinished() {
    OpenStudio studio = open();
    spec("a", "-- runs first, being the longer of the two\n");
    spec("b", "task.wait(3600)");
    Running run = box.begin("--reporter", "json");
    studio.awaitPanel("Running tests/b.spec.luau");

    studio.close();

    Outcome outcome = run.finish().exits(2);
    assertThat(outcome.verdicts()).containsEntry("a", "pass").doesNotContainEntry("b", "pass");
    assertThat(outcome.err()).contains("was closed");
  }

  @Test
  void cancellingStopsTheTestAndFreesTheSession() {
    OpenStudio studio = open();
    spec("a", "while true do task.wait() workspace:SetAttribute('ticked', true) end");
    Running run = box.begin();
    studio.awaitPanel("Running tests/a.spec.luau");

    run.interrupt();

    run.finish().exits(130);
    spec(
        "a",
        "workspace:SetAttribute('ticked', false) task.wait(0.1) expect(workspace:GetAttribute('ticked')).toBe(false)");
    box.run().exits(0);
    assertThat(StandIns.starts(box)).isEmpty();
  }

  @Test
  @Execution(CONCURRENT)
  void aTestThatFreezesStudioFailsAndIsNotTriedElsewhere() {
    configure("live = true\ntimeout_ms = 1000");
    open();
    open();
    spec("spins", "task.wait(0.5) while true do end");
    spec("fine", "");

    assertThat(box.json().exits(1).verdicts()).containsEntry("fine", "pass").hasSize(2);
    Running.await(
        () -> "the frozen Studio to be forgotten",
        () -> box.run("studio", "status").out().split("connected to this project").length == 2);
  }

  @Test
  void studioGetsAFrameBetweenBusyTests() {
    OpenStudio studio = open();
    studio.ask(
        "eval task.spawn(function() while true do workspace:SetAttribute('frame', os.clock()) task.wait() end end)");
    box.write(
        "tests/a.spec.luau",
        LEST
            + """
            local first
            it("spins", function() first = os.clock() repeat until os.clock() - first > 0.06 end)
            it("follows a frame", function() expect(workspace:GetAttribute("frame") > first).toBe(true) end)
            """);

    box.run().exits(0);
  }

  @Test
  void manyLightSpecsAndMuchOutputStayWithinHttpLimits() {
    OpenStudio studio = open();
    IntStream.range(0, 150).forEach(number -> spec("s" + number, ""));
    spec("loud", "for _ = 1, 30 do print(string.rep('\\u{e9}', 50000)) end");

    assertThat(box.json().exits(0).verdicts()).hasSize(151);
    assertThat(Integer.parseInt(studio.ask("eval return #requestTimes"))).isLessThan(250);
  }

  @Test
  void aLestSuiteGetsAThrowAwayPlaceUnlessItAsks() {
    configure("");
    OpenStudio studio = open();
    spec("a", "workspace:SetAttribute('wiped', true)");

    box.run().exits(0);

    assertThat(StandIns.starts(box)).hasSize(1);
    assertThat(studio.ask("eval return workspace:GetAttribute('wiped')")).isEqualTo("nil");
    assertThat(box.run("studio", "status").out()).contains("because no suite", "`live = true`");
  }

  @Test
  void thePluginOfALaunchedStudioTakesNoJobs() {
    configure("");
    spec("a", "print('sign: ' .. game:GetService('CoreGui'):GetChildren()[1].Name)");
    assertThat(box.json().exits(0).out()).contains("sign: TroupeLaunched");
    OpenStudio studio = open();

    studio.ask("eval game:GetService('CoreGui').ChildAdded.fire({ Name = 'TroupeLaunched' })");

    studio.awaitPanel("Stopped");
  }

  @Test
  @Execution(CONCURRENT)
  void anOlderPluginGetsNoJobAndIsToldSo() {
    Path file = box.outside().resolve("plugins/Troupe.rbxmx");
    TextFile.replace(file, TextFile.read(file).replace(PluginModel.VERSION + " ", "older "));
    studios.add(
        new OpenStudio(box, StandIns.build(box, box.outside().resolve("0.rbxl")), List.of(port)));
    studios.getFirst().awaitPanel("out of date");
    spec("a", "");

    assertThat(box.run().exits(0).err())
        .contains("Launching Studio, because the open Studio's plugin is out of date");
    assertThat(box.run("studio", "status").out())
        .contains("out of date; run `troupe studio install`");
    assertThat(box.run("studio", "install").out()).startsWith("Updated");
    open();
  }

  @Test
  @Execution(CONCURRENT)
  void thePanelChoosesAndRemembersAProject() {
    OpenStudio studio = open();
    Path other = box.outside().resolve("as\\on\\windows/other");
    box.runner().backends().bridges().offer(other, box.environment());
    assertThat(studio.ask("panel")).startsWith("closed");
    studio.ask("click toolbar");
    studio.awaitPanel("Connect | other " + other);

    assertThat(studio.ask("click Connect other")).isEqualTo("clicked");
    studio.awaitPanel("Selected | other");
    assertThat(studio.output())
        .contains("[Troupe] Selected " + other)
        .doesNotContain("[Troupe] Connecting");
    Running.await(
        () -> "the new session",
        () ->
            box.run("studio", "status")
                .out()
                .contains(
                    "bridge:  127.0.0.1:"
                        + port
                        + "\nstudio:  \"DataModel\", connected to "
                        + other
                        + "\ntests:"));
    spec("a", "");
    assertThat(box.run().exits(0).err()).contains("the open Studio is connected to " + other);

    studio.ask("click Stop");
    Running.await(
        () -> "no session",
        () -> box.run("studio", "status").out().contains("no open Studio is connected"));
    studio.ask("click Refresh");
    studio.ask("click Start");
    studio.awaitPanel("Selected | other");
    open().awaitPanel("Selected | other");
  }

  private int requestsInAnIdleMinute(List<Integer> ports) {
    var studio = new OpenStudio(box, StandIns.build(box, box.outside().resolve("0.rbxl")), ports);
    studios.add(studio);
    // The plugin's pauses pass at once, until they add up to a minute.
    studio.ask(
        "eval local wait = task.wait _G.before, _G.idle = #requestTimes, 0 function task.wait(seconds) "
            + "if (seconds or 0) < 1 then return wait(seconds) end "
            + "_G.idle += seconds return wait(if _G.idle < 60 then 0.04 else 3600) end");
    Running.await(() -> "a minute", () -> studio.ask("eval return _G.idle >= 60").equals("true"));

    return Integer.parseInt(studio.ask("eval return #requestTimes - _G.before"));
  }

  @Test
  void anIdlePluginLeavesMostRequestsToOtherPlugins() {
    assertThat(requestsInAnIdleMinute(List.of())).isBetween(24, 60);
  }

  @Test
  void thePluginLooksPastAPortThatAnotherProgramHas() throws IOException {
    var other = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    other.start();
    try {
      int taken = other.getAddress().getPort();
      box.run("studio", "install", "--port", Integer.toString(taken)).exits(0);

      // Each look asks one port more than it would if the first were free.
      assertThat(requestsInAnIdleMinute(List.of(taken))).isGreaterThan(50);
    } finally {
      other.stop(0);
    }
  }
}
