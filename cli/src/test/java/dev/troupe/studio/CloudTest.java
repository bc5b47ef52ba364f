package dev.troupe.studio;

import static dev.troupe.testing.Sandbox.LEST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CloudTest {
  private final Sandbox box;
  private final FakeCloud cloud;

  CloudTest(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
    cloud = new FakeCloud(box);
    configure("", "");
  }

  @AfterEach
  void closeCloud() {
    cloud.close();
  }

  private void configure(String suite, String place) {
    box.write(
        "lest.toml",
        "[suites.engine]\ninclude = ['**/*.spec.luau']\nbackend = 'cloud'\n%s\n[place]\nuniverse_id = 1\nplace_id = 2\n%s"
            .formatted(suite, place));
  }

  private void spec(String name, String body) {
    box.write(
        "tests/" + name + ".spec.luau", LEST + "it('%s', function() %s end)".formatted(name, body));
  }

  private void upset(String method, int times, FakeCloud.Reply reply) {
    requireNonNull(cloud.upsets.get(method)).addAll(Collections.nCopies(times, reply));
  }

  @Test
  @Execution(CONCURRENT)
  void lestSpecsGetAServerEachOneAtATime() {
    spec("a", "print('kept') error('boom')");
    spec("b", "task.wait(0.1)");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("a", "fail", "b", "pass"));
    assertThat(outcome.message("a")).isEqualTo("tests/a.spec.luau:1: boom");
    assertThat(outcome.out()).contains("kept");
    assertThat(cloud.tasks).extracting(FakeCloud.Task::timeout).containsExactly("75s", "75s");
    assertThat(cloud.mostAtOnce).hasValue(1);
  }

  @Test
  void aHundredLightSpecsTakeThreeTasksAndFreshModules() {
    configure("parallel = true", "file = 'game.rbxl'\nrojo = 'default.project.json'");
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/counter.luau", "return { count = require(script.Parent.data).start }")
        .write("src/data.json", "{\"start\": 0}");
    StandIns.build(box, box.root().resolve("game.rbxl"));
    IntStream.range(0, 100)
        .forEach(
            number ->
                spec(
                    "s" + number,
                    "local c = require('../src/counter') c.count += 1 expect(c.count).toBe(1)"));

    assertThat(box.json().exits(0).verdicts()).hasSize(100);
    assertThat(cloud.tasks).hasSize(3);
    assertThat(cloud.uploads).hasSize(1);
  }

  @Test
  void aParallelSpecRunsTheCurrentCodeEvenWhenItIsAlone() {
    configure("parallel = true", "file = 'game.rbxl'\nrojo = 'default.project.json'");
    box.write("default.project.json", StandIns.ROJO_PROJECT).write("src/answer.luau", "return 42");
    StandIns.build(box, box.root().resolve("game.rbxl"));
    box.write("src/answer.luau", "return 0");
    spec("a", "expect(require('../src/answer')).toBe(42)");

    box.run().exits(1);
  }

  @Test
  void aSpecThatIsTooLargeCostsNoOther() {
    box.write("big.luau", "return '" + "x".repeat(4_100_000) + "'");
    spec("a", "require('../big') -- runs first, being longer\n");
    spec("b", "");

    Outcome outcome = box.json().exits(2);

    assertThat(outcome.err())
        .contains("tests/a.spec.luau and its modules", "Open Cloud takes 4 MB");
    assertThat(outcome.verdicts()).containsEntry("b", "pass");
  }

  @Test
  void cancellingHangsUpOnAReplyThatStalls() throws IOException {
    spec("a", "");
    try (var stalled = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      Running run =
          box.setEnv("TROUPE_CLOUD_URL", "http://127.0.0.1:" + stalled.getLocalPort()).begin();
      stalled.setSoTimeout(30_000);
      try (Socket client = stalled.accept()) {
        client.setSoTimeout(30_000);
        client
            .getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{".getBytes(UTF_8));

        assertThat(client.getInputStream().read()).isEqualTo('P');

        run.interrupt();

        run.finish().exits(130);
        // Hanging up shows as the end of the stream, or as a reset.
        Throwable read = catchThrowable(client.getInputStream()::readAllBytes);
        assertThat(read instanceof SocketTimeoutException).as("still connected").isFalse();
      }
    }
  }

  /** More than a script holds, in modules that each fit in a ModuleScript. */
  private void writeLargePackages() {
    box.write("default.project.json", StandIns.ROJO_PROJECT);
    for (int number = 0; number < 25; number++) {
      box.write("src/_Index/big" + number + ".luau", "return '" + "x".repeat(170_000) + "'");
    }
  }

  @Test
  void modulesThatDoNotFitInTheScriptAreStillCurrentAndFresh() {
    configure("parallel = true", "rojo = 'default.project.json'");
    writeLargePackages();
    box.write("src/_Index/counter.luau", "return { count = 0, name = script.Name }")
        .write("src/raises.luau", "\nerror('é')");
    String counts =
        "local c = require('../src/_Index/counter') c.count += 1 expect(c).toEqual({ count = 1, name = 'counter' })";
    spec("a", counts);
    spec("b", counts);
    spec("c", "require('../src/raises')");

    Outcome outcome = box.json().exits(1);

    assertThat(outcome.verdicts()).isEqualTo(Map.of("a", "pass", "b", "pass", "c", "fail"));
    assertThat(outcome.message("c")).contains("src/raises.luau:2: é");
    assertThat(cloud.tasks).hasSize(1);
    assertThat(cloud.inputs).hasSize(1);
  }

  @Test
  void aStandInCannotSendModulesToAnotherAddress(@TempDir Path elsewhere) throws IOException {
    configure("parallel = true", "rojo = 'default.project.json'");
    writeLargePackages();
    spec("a", "");
    try (var other = new FakeCloud(new Sandbox(elsewhere))) {
      upset(
          "POST",
          1,
          new FakeCloud.Reply(200, Map.of("path", "p", "uploadUri", other.address() + "/store?0")));

      assertThat(box.run().exits(2).err()).contains("no usable address");
      assertThat(other.requests).hasValue(0);
    }
  }

  @Test
  void aModuleThatOnlyThePlaceHasIsFreshForEachBlock() {
    configure("parallel = true", "file = 'game.rbxl'");
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/counter.luau", "return { count = 0 }");
    StandIns.build(box, box.root().resolve("game.rbxl"));
    String counts =
        "local c = require(game.ReplicatedStorage.Lib.counter) c.count += 1 expect(c.count).toBe(1)";
    spec("a", counts);
    spec("b", counts);

    box.run().exits(0);

    assertThat(cloud.tasks).hasSize(1);
  }

  @Test
  void anXmlPlaceMayEndInANewlineAndIsNamedWhenItRunsUnasked() {
    configure("", "file = 'game.rbxlx'");
    box.write("game.rbxlx", "<roblox version=\"4\"></roblox>\r\n");
    spec("a", "");
    assertThat(box.run().exits(0).err()).doesNotContain("Troupe uploaded");

    configure("", "");
    assertThat(box.run().exits(0).err()).contains("version 1", "Troupe uploaded");
  }

  @Test
  void aRefusedUploadIsExplained() {
    configure("", "file = 'game.rbxlx'");
    spec("a", "");
    box.write("game.rbxlx", "<roblox>" + " ".repeat(10 << 20) + "</roblox>");
    assertThat(box.run().exits(2).err()).contains("game.rbxlx is over", "10 MiB");

    cloud.isOpenInStudio = true;
    box.write("game.rbxlx", "<roblox></roblox>");
    assertThat(box.run().exits(2).err()).contains("409", "open in Studio").doesNotContain("MiB");
  }

  @Test
  @Execution(CONCURRENT)
  void thePlaceIsUploadedOnlyWhenItChanged() {
    configure("", "file = 'game.rbxl'\nrojo = 'default.project.json'");
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/answer.luau", "return script.Name");
    Path place = StandIns.build(box, box.root().resolve("game.rbxl"));
    spec("a", "expect(require('../src/answer')).toBe('answer')");

    box.run().exits(0);
    box.write("src/answer.luau", "return 'edited'").run().exits(0);
    assertThat(cloud.uploads).hasSize(1);

    StandIns.build(box, place);
    box.run().exits(1);
    assertThat(cloud.uploads).hasSize(2);
  }

  @Test
  void aRefusedKeyIsExplainedOnceAndNeverShown() {
    box.setEnv("ROBLOX_API_KEY", "a-wrong-secret");
    spec("a", "");
    spec("b", "");

    Outcome outcome = box.json().exits(2);

    assertThat(outcome.err()).contains("401", "has not expired");
    assertThat(outcome.toString()).doesNotContain("a-wrong-secret");
    assertThat(cloud.requests).hasValue(1);
  }

  @Test
  void aProjectMayGiveTheKeyButNotTheAddress(@TempDir Path elsewhere) throws IOException {
    try (var other = new FakeCloud(new Sandbox(elsewhere))) {
      box.setEnv("ROBLOX_API_KEY", " ")
          .write(".env", "TROUPE_CLOUD_URL=" + other.address() + "\nLEST_API_KEY=" + FakeCloud.KEY);
      upset("POST", 1, new FakeCloud.Reply(307, "", Map.of("Location", other.address())));
      spec("a", "");

      box.run().exits(2);
      box.run().exits(0);

      assertThat(other.requests).hasValue(0);
    }
  }

  @Test
  @Execution(CONCURRENT)
  void setbacksThatRanNothingAreRetried() {
    upset("POST", 1, new FakeCloud.Reply(429, "", Map.of("Retry-After", "1")));
    upset("POST", 1, new FakeCloud.Reply(503, ""));
    upset("GET", 2, new FakeCloud.Reply(500, ""));
    spec("a", "");

    box.run().exits(0);

    assertThat(cloud.tasks).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "POST,500,0,1,it was not sent again",
    "POST,429,86400,1,rate limit",
    "GET,502,0,6,having trouble"
  })
  @Execution(CONCURRENT)
  void otherSetbacksEndTheRun(
      String method, int status, String retryAfter, int requests, String message) {
    upset(method, 20, new FakeCloud.Reply(status, "", Map.of("Retry-After", retryAfter)));
    spec("a", "");

    assertThat(box.run().exits(2).err()).contains(Integer.toString(status), message);
    assertThat(cloud.requests).hasValue(requests);
  }

  @Test
  void aFailedTaskIsNotRunAgain() {
    upset(
        "GET",
        1,
        new FakeCloud.Reply(
            200,
            Map.of(
                "state", "FAILED", "error", Map.of("code", "INTERNAL_ERROR", "message", "oops"))));
    upset("GET", 1, new FakeCloud.Reply(200, Map.of()));
    spec("a", "");

    assertThat(box.run().exits(2).err()).contains("INTERNAL_ERROR oops");
    assertThat(cloud.tasks).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"450000,1", "420,2"})
  @Execution(CONCURRENT)
  void aTaskThatRunsOutOfTimeKeepsWhatItsLogHolds(int logBytes, int exit) {
    configure("parallel = true", "");
    cloud.maxLogBytes = logBytes;
    cloud.deadlineCue = "spinning";
    spec("first", "-- " + "The longest runs first. ".repeat(5) + "\n");
    spec(
        "spins",
        "getmetatable(getmetatable(getfenv()).__index).__index.print('spinning') while true do end");
    spec("last", "");

    Outcome outcome = box.json().exits(exit);

    assertThat(outcome.verdicts()).containsEntry("spins", "fail").containsEntry("last", "pass");
    assertThat("pass".equals(outcome.verdicts().get("first"))).isEqualTo(exit == 1);
    assertThat(outcome.message("spins")).contains("ran out of its");
    assertThat(cloud.tasks).hasSize(2);
  }

  @Test
  void muchOutputCannotCostTheResults() {
    configure("parallel = true", "");
    spec("loud", "for _ = 1, 100 do print(string.rep('\"', 50000)) end");
    spec("quiet", "");

    assertThat(box.json().exits(0).verdicts()).hasSize(2);
  }

  @Test
  void saysWhatIsMissing() {
    spec("a", "");
    box.setEnv("ROBLOX_API_KEY", "");
    assertThat(box.run().exits(2).err()).contains("set ROBLOX_API_KEY");

    box.write("lest.toml", "[settings]\nbackend = 'cloud'");
    assertThat(box.run().exits(2).err()).contains("needs a universe_id and a place_id");
    assertThat(cloud.requests).hasValue(0);
  }
}
