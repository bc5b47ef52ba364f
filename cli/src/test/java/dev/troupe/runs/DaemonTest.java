package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.client.Call;
import dev.troupe.client.Connector;
import dev.troupe.client.DaemonFolder;
import dev.troupe.client.Wire;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes: the launcher, the thin client and the daemon, on good days and bad. */
class DaemonTest {
  private Sandbox sandbox;
  private Path cache;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    cache = folder.resolve("cache");
    sandbox =
        new Sandbox(folder)
            .write("a é.spec.luau", LEST + "it('fine é', function() end)")
            .write("troupe.toml", "settings.timeout_ms = 600000");
  }

  @AfterEach
  void stopDaemon() {
    sandbox.launch("daemon", "stop").finish().exits(0);
  }

  private String status() {
    return sandbox.launch("daemon", "status").finish().exits(0).out();
  }

  private ProcessHandle daemon() {
    return ProcessHandle.of(Long.parseLong(status().replaceAll("(?s).*pid: +(\\d+).*", "$1")))
        .orElseThrow();
  }

  private void passes() {
    assertThat(sandbox.launch().finish().exits(0).out()).contains("✓ fine é", "1 passed");
  }

  private Running startEndlessRun(String... more) {
    sandbox.write("z.spec.luau", LEST + "it('endless', function() while true do end end)");
    Running run =
        sandbox.launch(
            Stream.concat(Stream.of("--workers", "2"), Stream.of(more)).toArray(String[]::new));
    run.awaitText("fine é", 1);
    return run;
  }

  @Test
  void aRunThatWouldFillTheHeapEndsBeforeTheProcessDoes() {
    sandbox
        .write(
            "z.spec.luau",
            LEST
                + """
                local long = string.rep("x", 1e5)
                for i = 1, 4000 do
                  it(tostring(i), function()
                    local began = os.clock()
                    repeat until os.clock() - began > 0.001
                    error(long .. i)
                  end)
                end
                """)
        // Unlike JAVA_TOOL_OPTIONS, this overrides the daemon's own limit.
        .setEnv("_JAVA_OPTIONS", "-Xmx200m -Xms16m");
    assertThat(sandbox.launch().finish().exits(2).err()).contains("MB of memory", "--shard");
    assertThat(status()).contains("The daemon is running");
  }

  @Test
  void clientsThatStartTogetherShareOnePrivateEngine() throws IOException {
    assertThat(status()).contains("not running");
    List.of(sandbox.launch(), sandbox.launch(), sandbox.launch())
        .forEach(run -> run.finish().exits(0));
    assertThat(status()).contains("calls:   3");
    assertThat(Files.getPosixFilePermissions(DaemonFolder.of(cache).path()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void underCiNoEngineIsLeftAndTheOutputIsTheSame() {
    String cold =
        sandbox.setEnv("CI", "true").setEnv("LC_ALL", "C").launch().finish().exits(0).out();
    assertThat(status()).contains("not running");
    String warm = sandbox.setEnv("CI", "").launch().finish().exits(0).out();
    assertThat(warm.replaceAll("[\\d.]+m?s", "")).isEqualTo(cold.replaceAll("[\\d.]+m?s", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--no-daemon", "--no-color"})
  void ctrlCEndsTheRunWithASummary(String flag) {
    Running run = startEndlessRun(flag);
    run.interrupt();
    assertThat(run.finish().exits(130).out())
        .contains("1 passed", "Interrupted; 1 spec did not finish");
  }

  @Test
  void aKilledEngineIsAToolErrorAndItsStaleSocketIsReplaced() {
    sandbox.write("old.xml", "an earlier run's report");
    Running run = startEndlessRun("--report", "junit=old.xml");
    daemon().destroyForcibly();
    assertThat(sandbox.read("old.xml")).isEmpty();
    assertThat(run.finish().exits(2).err()).contains("daemon stopped");
    assertThat(DaemonFolder.of(cache).socket()).exists();
    sandbox.launch("a é.spec.luau").finish().exits(0);
    assertThat(status()).contains("calls:   1");
  }

  @Test
  void aKilledClientsRunIsCancelled() {
    startEndlessRun().process().destroyForcibly();
    Running.await(this::status, () -> status().contains("with 0 under way"));
  }

  @Test
  void anEngineOfAnotherIdentityMakesWay() {
    passes();
    ProcessHandle old = daemon();
    sandbox.setEnv("TZ", "Pacific/Auckland");
    passes();
    assertThat(daemon().pid()).isNotEqualTo(old.pid());
  }

  @Test
  void aReportReachesTheClientsOwnDescriptors() {
    String troupe = Sandbox.REPOSITORY.resolve("target/troupe/bin/troupe").toString();
    String script =
        "\"$0\" --report junit=/dev/stdout && \"$0\" --report json=/dev/fd/3 3>three.json";
    assertThat(sandbox.start(List.of("sh", "-c", script, troupe)).finish().exits(0).out())
        .contains("<testsuites");
    assertThat(sandbox.read("three.json")).contains("test_pass");
  }

  @Test
  void anIdleEngineExits() {
    sandbox.setEnv("TROUPE_IDLE_SECONDS", "1");
    passes();
    Running.await(() -> "the socket to go", () -> !Files.exists(DaemonFolder.of(cache).socket()));
  }

  @Test
  void aCorruptOrUnusableCacheCostsOnlyTime() throws IOException {
    passes();
    try (var files = Files.list(cache.resolve("history"))) {
      Files.writeString(files.findFirst().orElseThrow(), "x".repeat(99));
    }
    assertThat(sandbox.launch("--failed").finish().exits(0).out()).contains("1 passed");
    stopDaemon();
    sandbox.setEnv("TROUPE_CACHE_DIR", sandbox.root().resolve("troupe.toml/cache").toString());
    passes();
  }

  @Test
  void aThousandRunsLeaveTheEngineAsItWas() throws IOException {
    passes();
    Path process = Path.of("/proc/" + daemon().pid());
    call(300);
    long[] before = footprint(process);
    call(1000);
    long[] after = footprint(process);
    assertThat(after[0]).as("open files").isLessThanOrEqualTo(before[0] + 3);
    assertThat(after[1]).as("threads").isLessThanOrEqualTo(before[1] + 12);
    assertThat(after[2]).as("live heap, in KB").isLessThanOrEqualTo(before[2] + 2048);
    assertThat(after[3]).as("resident memory, in KB").isLessThanOrEqualTo(before[3] + 49_152);
  }

  /** Speaks to the daemon directly, since a thousand clients would take a minute. */
  private void call(int times) throws IOException {
    var call = new Call(List.of(), sandbox.root(), Map.of(), "", 80);
    for (int i = 0; i < times; i++) {
      try (Wire wire = requireNonNull(new Connector(cache).connect())) {
        wire.send(Wire.Kind.HELLO, new byte[0]);
        wire.send(Wire.Kind.CALL, call.encode());
        Wire.Frame frame;
        do {
          frame = wire.receive();
        } while (frame.kind() != Wire.Kind.EXIT);
        assertThat(frame.number()).isZero();
      }
    }
  }

  private long[] footprint(Path process) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String heap =
        sandbox
            .start(List.of(jcmd, process.getFileName().toString(), "GC.class_histogram"))
            .finish()
            .exits(0)
            .out();
    return new long[] {
      requireNonNull(process.resolve("fd").toFile().list()).length,
      requireNonNull(process.resolve("task").toFile().list()).length,
      Long.parseLong(heap.replaceAll("(?s).*Total +\\d+ +(\\d+).*", "$1")) >> 10,
      Long.parseLong(
          Files.readString(process.resolve("status")).replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1"))
    };
  }
}
