package dev.troupe.pool;

import static dev.troupe.pool.Specs.LUNE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How processes are started, how many there are, and that none is left. */
class LuneProcessesTest {
  /** Notes Lune, a child of it, and an orphan that it caused. */
  private static final String START_PROGRAMS =
      "note('pids') process.create('sh', { '-c', 'echo $$ >> pids; exec sleep 600' }) "
          + "shell('sleep 600 >/dev/null 2>&1 & echo $! >> pids') "
          + "repeat task.wait() until #fs.readFile('pids'):split('\\n') > 3 ";

  private static final String SPIN = "fs.writeFile('spinning', '1\\n') while true do end";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "process.exit(0)", "shell('kill -KILL $PPID')"})
  void whatABlockStartedEndsWithIt(String ending) {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('a', function() " + START_PROGRAMS + ending + " end)");

    project.run().exits(ending.isEmpty() ? 0 : 1);

    Specs.awaitEnd(Specs.pids(project, "pids", 3));
  }

  @Test
  void ctrlCLeavesNoProcessNotEvenAWarmOne() {
    var project = Specs.oneAtATime(folder, "parallel = true");
    project.write("a.spec.luau", LUNE + "it('a', function() " + START_PROGRAMS + SPIN + " end)");
    project.write(
        "b.spec.luau",
        LUNE
            + "it('b', function() note('warm') repeat task.wait(0.01) until fs.isFile('spinning') end)");
    var running = project.begin("--workers", "2", "--reporter", "json");
    running.awaitText("test_pass", 1);

    running.interrupt();

    running.finish().exits(130);
    Specs.awaitEnd(Specs.pids(project, "pids", 3));
    Specs.awaitEnd(Specs.pids(project, "warm", 1));
  }

  @Test
  void aKilledEngineLeavesNoProcessNotEvenOneThatSpins() {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('a', function() " + START_PROGRAMS + SPIN + " end)");
    var running = project.launch("--no-daemon");
    var _ = Specs.pids(project, "spinning", 1);
    List<Long> pids = Specs.pids(project, "pids", 3);
    assertThat(pids).allMatch(Specs::isRunning);

    running.process().destroyForcibly();

    Specs.awaitEnd(pids);
  }

  @Test
  void aProcessThatIsStartedAheadIsUsedAndEnded() {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('a', function() note('used') end)");
    Specs.install(project, "lune", "echo $$ >> started; PATH=${PATH#*:}; exec lune \"$@\"");

    project.launch("--no-daemon").finish().exits(0);

    assertThat(project.read("started")).isEqualTo(project.read("used"));
    Specs.awaitEnd(Specs.pids(project, "started", 1));
  }

  @Test
  void specsThatSleepOverlapBeyondTheCores() {
    int specs = Runtime.getRuntime().availableProcessors() + 2;
    var project =
        new Sandbox(folder)
            .write("arrived/.keep", "")
            .write(
                "troupe.toml",
                "suites.unit = { include = ['*.luau'], backend = 'lune', parallel = true }");
    for (int i = 0; i < specs; i++) {
      project.write(
          i + ".luau",
          LUNE
              + "it('meets', function() fs.writeFile('arrived/%d', '') repeat task.wait(0.05) until #fs.readDir('arrived') > %d end)"
                  .formatted(i, specs));
    }

    project.run().exits(0);
  }

  @Test
  void aMissingLuneIsAToolErrorThatSaysWhatToDo() {
    var project = Specs.oneAtATime(folder, "").write("a.spec.luau", LUNE).setEnv("PATH", "");

    assertThat(project.run().exits(2).err())
        .contains("annot find the program \"lune\"", "rokit add lune-org/lune", "suite \"unit\"");
  }

  @Test
  void aShimThatFailsIsQuotedAndNotTriedForEverySpec() {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE).write("b.spec.luau", LUNE).write("c.spec.luau", LUNE);
    Specs.install(project, "lune", "echo $$ >> tries; echo 'lune is in no manifest' >&2; exit 1");

    assertThat(project.run().exits(2).err())
        .containsOnlyOnce("lune is in no manifest")
        .contains("exited with status 1");
    assertThat(Specs.pids(project, "tries", 1)).hasSize(1);
  }

  @Test
  void theRuntimeBehindAShimIsReusedUntilTheShimChanges() {
    var project = Specs.oneAtATime(folder, "");
    project.write("a.spec.luau", LUNE + "it('a', function() note('pids') end)");
    Specs.install(project, "lune", "PATH=${PATH#*:}; lune \"$@\"; exit $?");

    project.run().exits(0);
    project.run().exits(0);
    project.write("rokit.toml", "[tools]").run().exits(0);

    var pids = Specs.pids(project, "pids", 3);
    assertThat(pids.get(1)).isEqualTo(pids.get(0)).isNotEqualTo(pids.get(2));
  }
}
