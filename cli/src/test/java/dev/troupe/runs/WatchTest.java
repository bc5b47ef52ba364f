package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchTest {
  private static final String BANNER = "Watching ";

  private Sandbox sandbox;
  private Running watch;
  private int passes;
  private int seen;

  @BeforeEach
  void start(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .write("troupe.toml", "settings.timeout_ms = 600000")
            .write("src/m.luau", "return 1")
            .write(
                "a.spec.luau",
                LEST + "it('uses m', function() expect(require('./src/m')).toBe(1) end)")
            .write("b.spec.luau", LEST + "it('alone', function() end)");
    watch = sandbox.begin("--watch", "--reporter", "json", "--report", "junit=report.xml");
    assertThat(nextPass()).hasSize(2);
  }

  @AfterEach
  void stop() {
    watch.interrupt();
    watch.finish();
  }

  private Map<String, String> nextPass() {
    watch.awaitText(BANNER, ++passes);
    String out = watch.soFar().out();
    var pass = new Outcome(0, out.substring(seen), "");
    seen = out.length();
    return pass.verdicts();
  }

  @Test
  void aSaveRunsOnlyWhatItAffects() throws IOException {
    sandbox.write("src/m.luau", "return 2");
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "fail"));
    sandbox.write("b.spec.luau", LEST + "it('alone still', function() end)");
    assertThat(nextPass()).isEqualTo(Map.of("alone still", "pass"));
    assertThat(watch.soFar().err()).contains("Still failing from an earlier pass: a.spec.luau");
    Files.delete(sandbox.root().resolve("src/m.luau"));
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "fail"));
    Path outside = Files.createDirectories(sandbox.outside().resolve("m"));
    Files.writeString(outside.resolve("init.luau"), "return 1");
    Files.move(outside, sandbox.root().resolve("src/m"));
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "pass"));
  }

  @Test
  void aModuleOutsideTheProjectIsWatchedToo() {
    sandbox
        .write("../shared.luau", "return 1")
        .write("src/m.luau", "return require('../../shared')");
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "pass"));
    sandbox.write("../shared.luau", "return 22");
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "fail"));
  }

  @Test
  void aHalfTypedConfigLeavesTheOldOneInUse() {
    sandbox.write("troupe.toml", "[suites.un");
    assertThat(nextPass()).hasSize(2);
    assertThat(watch.soFar().err()).contains("Warning: troupe.toml:1", "previous config stays");
    sandbox.write("troupe.toml", "suites.unit.include = ['b.*']");
    assertThat(nextPass()).containsOnlyKeys("alone");
  }

  @Test
  void aSaveDuringAPassCancelsAndRestartsIt() {
    sandbox.write("src/m.luau", "while true do end");
    watch.awaitText("run_start", 2);
    sandbox.write("src/m.luau", "return 1");
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "pass"));
  }

  @Test
  void keysRunFailedFilterUpdateAndQuit() {
    sandbox.write("c.spec.luau", LEST + "it('snap', function() expect(1).toMatchSnapshot() end)");
    assertThat(nextPass()).isEqualTo(Map.of("snap", "pass"));
    sandbox.write("c.spec.luau", LEST + "it('snap', function() expect(2).toMatchSnapshot() end)");
    assertThat(nextPass()).isEqualTo(Map.of("snap", "fail"));
    watch.type("f");
    assertThat(nextPass()).isEqualTo(Map.of("snap", "fail"));
    watch.type("u");
    assertThat(nextPass()).hasSize(3).containsEntry("snap", "pass");
    watch.type("talx\bo\n");
    assertThat(nextPass()).containsOnlyKeys("alone");
    watch.type("t\n");
    assertThat(nextPass()).hasSize(3);
    watch.type("pC.SP\r\n");
    assertThat(nextPass()).containsOnlyKeys("snap");
    watch.type("\r");
    assertThat(nextPass()).containsOnlyKeys("snap");
    watch.type("q");
    watch.finish().exits(0);
  }

  @Test
  void deletingTheProjectIsAToolError() {
    sandbox.start(List.of("rm", "-r", sandbox.root().toString())).finish();
    assertThat(watch.finish().exits(2).err()).contains("Cannot go on watching");
  }

  @Test
  void failedChoosesOnlyTheFirstPass() {
    watch.interrupt();
    watch.finish();
    watch = sandbox.begin("--watch", "--failed", "--reporter", "json");
    passes = 0;
    seen = 0;
    assertThat(nextPass()).isEmpty();
    sandbox.write("src/m.luau", "return 2");
    assertThat(nextPass()).isEqualTo(Map.of("uses m", "fail"));
  }

  @Test
  void aModuleThatIsMadeDuringAPassCountsIfNoSpecCouldHaveWrittenIt() {
    sandbox.write("src/m.luau", "while true do end");
    watch.awaitText("run_start", 2);
    sandbox.write("src/new.luau", "return 1");
    watch.awaitText("run_start", 3);
  }

  @Test
  void aFixtureThatIsSavedDuringALunePassEarnsAnother() {
    watch.interrupt();
    watch.finish();
    sandbox
        .write("troupe.toml", "settings = { backend = 'lune', timeout_ms = 600000 }")
        .write("fixture.txt", "old")
        .write(
            "b.spec.luau",
            LEST
                + """
                local fs, task = require("@lune/fs"), require("@lune/task")
                local first = fs.readFile("fixture.txt")
                it("read " .. first, function()
                  while fs.readFile("fixture.txt") ~= "new" do task.wait(0.01) end
                end)
                """);
    watch = sandbox.begin("--watch", "--reporter", "json");
    watch.awaitText("read old", 1);
    sandbox.write("fixture.txt", "new");
    watch.awaitText("read new", 1);
  }

  @ParameterizedTest
  @CsvSource({"lune, --watch", "native, --watch --backend lune"})
  void aModuleThatEveryPassWritesStopsRestartingItAndIsNamed(String configured, String arguments) {
    watch.interrupt();
    watch.finish();
    sandbox
        .write(
            "troupe.toml",
            "settings = { backend = '%s', timeout_ms = 600000 }".formatted(configured))
        .write(
            "b.spec.luau",
            LEST
                + "it('writes', function() require('@lune/fs').writeFile('src/m.luau', 'return 1') require('@lune/task').wait(1) end)");
    watch = sandbox.begin(arguments.split(" "));
    watch.awaitText("src/m.luau changes during every pass", 1);
  }
}
