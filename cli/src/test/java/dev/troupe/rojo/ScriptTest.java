package dev.troupe.rojo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code script} framework. */
class ScriptTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project =
        new Sandbox(folder)
            .write("troupe.toml", "[suites.s]\ninclude = ['*.luau']\nframework = 'script'");
  }

  @Test
  void aScriptFailsByRaisingOrByItsNumber() {
    project
        .write("nothing.luau", "assert(game == nil)")
        .write("zero.luau", "return 0")
        .write("table.luau", "return {}")
        .write("one.luau", "return 1")
        .write("raises.luau", "error('broken')")
        .write("syntax.luau", "local =")
        .write("stuck.luau", "coroutine.yield()");
    var outcome = project.json().exits(1);
    assertThat(outcome.verdicts())
        .isEqualTo(
            Map.of(
                "nothing.luau", "pass",
                "zero.luau", "pass",
                "table.luau", "pass",
                "one.luau", "fail",
                "raises.luau", "fail",
                "syntax.luau", "fail",
                "stuck.luau", "fail"));
    assertThat(outcome.message("one.luau")).isEqualTo("the script returned 1");
  }

  @Test
  void itsOutputIsShownWhenItFails() {
    project.write("a.luau", "print('case 7 is wrong') return 1");
    assertThat(project.run().exits(1).out()).contains("case 7 is wrong");
  }

  @Test
  void listingDoesNotRunIt() {
    assertThat(project.write("a.luau", "error('ran')").run("list").exits(0).out())
        .contains("a.luau");
  }

  @Test
  void onLuneAnExitIsTheVerdict() {
    String libraries = "local process, task = require('@lune/process'), require('@lune/task') ";
    project
        .write("zero.luau", libraries + "assert(process.os) process.exit(0) error('went on')")
        .write("caught.luau", libraries + "pcall(process.exit, 3) process.exit(0)")
        .write("text.luau", libraries + "process.exit('1')")
        .write("thread.luau", libraries + "task.defer(process.exit, 0) task.wait(600)")
        .write("timer.luau", libraries + "task.delay(0.2, error, 'after the end') process.exit(0)")
        .write("late exit.luau", libraries + "task.delay(0.4, process.exit, 1)")
        .write("late error.luau", libraries + "task.delay(0.4, error, 'late')");
    var outcome = project.json("--backend", "lune").exits(1);
    assertThat(outcome.verdicts())
        .isEqualTo(
            Map.of(
                "zero.luau", "pass",
                "caught.luau", "fail",
                "thread.luau", "pass",
                "timer.luau", "pass",
                "text.luau", "fail",
                "late exit.luau", "fail",
                "late error.luau", "fail"));
    assertThat(outcome.message("caught.luau")).isEqualTo("the script exited with 3");
  }
}
