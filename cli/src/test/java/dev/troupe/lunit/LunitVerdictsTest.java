package dev.troupe.lunit;

import static dev.troupe.lunit.LunitSandbox.tests;
import static dev.troupe.lunit.LunitSandbox.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs parts of one project, {@code resources/lunit/verdicts}, which is compiled once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LunitVerdictsTest {
  private static final String GROUP = "'lunit.lune.parallel.dependencyGroups': ";

  private Sandbox project;

  @BeforeAll
  void compile(@TempDir Path folder) throws IOException {
    project = LunitSandbox.create(folder, "@test/verdicts");
    LunitSandbox.copy(
        Sandbox.REPOSITORY.resolve("cli/src/test/resources/lunit/verdicts"), project, "src");
    project.run("lunit", "--native", "Setup").exits(0);
  }

  @BeforeEach
  void reset() {
    project.write("troupe.toml", "").setEnv("CI", "");
    settings("");
  }

  private void settings(String more) {
    project.write(
        ".vscode/settings.json",
        ("{'lunit.skipCompile': true, 'lunit.lune.slowTags': [' Slow '], " + more + "}")
            .replace('\'', '"'));
  }

  private Outcome json(String... arguments) {
    return project.run(
        Stream.concat(Stream.of("lunit", "--json"), Stream.of(arguments)).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lune", "--native"})
  void anAssertThatFailsInAThreadFailsTheTestThatStartedIt(String backend) {
    assertThat(verdicts(json(backend, "threads.test").exits(1)))
        .satisfiesExactly(
            first ->
                assertThat(first).startsWith("Threads.assertsAtOnce failed").contains("at once"),
            second -> assertThat(second).startsWith("Threads.assertsAnHourLater failed"),
            third -> assertThat(third).isEqualTo("Threads.raisesOnPurpose passed"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lune", "--native"})
  void decoratorsHideNoFailure(String backend) {
    Outcome outcome = json(backend, "basics").exits(1);
    assertThat(verdicts(outcome))
        .containsExactly(
            "Basics.passes passed",
            "Basics.failsOnItsSecondAssertion failed: one is not two",
            "Basics.failsAfterWaiting failed: late",
            "Basics.failsOnlyInTheMiddle failed: second iteration",
            "Basics.passesOnTheLastRetry passed",
            "Basics.hasRowsWithOneLabel failed: hasRowsWithOneLabel (1): not a number",
            "Basics.failsUnderATimeout failed: the real reason",
            "Basics.timesOut failed: Test exceeded timeout of 5ms",
            "Basics.negatedAndThrows passed",
            "Basics.negatedButPasses failed: this test is @Negated, so it should have failed, but it passed",
            "Basics.isDisabled skipped: not yet",
            "Basics.waitsInRealTime passed");
    assertThat(tests(outcome).values())
        .extracting(test -> test.path("location").asText())
        .contains("src/basics.test.ts:26", "src/basics.test.ts:32", "src/basics.test.ts:61");
    assertThat(tests(outcome).values())
        .first()
        .satisfies(
            test -> {
              assertThat(test.path("displayName").asText()).isEqualTo("computed name");
              assertThat(test.path("file").asText())
                  .isEqualTo(project.root().resolve("src/basics.test.ts").toString());
            });
    assertThat(outcome.err()).contains("[#1] hello from passes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lune", "--native"})
  void aHookThatThrowsFailsTheRun(String backend) {
    assertThat(verdicts(json(backend, "hooks.test").exits(1)))
        .containsExactlyInAnyOrder(
            "BadBeforeAll.first failed: the @BeforeAll hook connect threw: no database",
            "BadBeforeAll.second failed: the @BeforeAll hook connect threw: no database",
            "BadBeforeEach.first passed",
            "BadBeforeEach.second failed: the @BeforeEach hook prepare threw: second set-up",
            "BadAfterEach.first failed: the @AfterEach hook tidy threw: first tear-down",
            "BadAfterEach.second passed",
            "BadAfterAll.first passed",
            "BadAfterAll.(afterAll) failed: the @AfterAll hook close threw: cannot close",
            "BadConstructor.first errored: cannot build",
            "CallsItsOwnHook.check passed",
            "CallsItsOwnHook.first passed");
  }

  @Test
  void whatLoadsDecidesWhatRuns() {
    assertThat(verdicts(json("--lune", "twin", "src\\INDEX.test").exits(1)))
        .containsExactly(
            "Heir.inherited passed",
            "Heir.own passed",
            "Off.never skipped: whole class",
            "Hidden.forgotten errored: Hidden is not exported, so it cannot run; end its file with: export = Hidden;",
            "Twin.same passed",
            "Twin.same#2 failed: the other twin");
    assertThat(verdicts(json("--native", "computed NAME").exits(0)))
        .containsExactly("Basics.passes passed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lune", "--native"})
  void onlyATaggedModuleMayBeUnableToLoad(String backend) {
    assertThat(verdicts(json(backend, "needsTheEngine").exits(1)))
        .singleElement()
        .asString()
        .startsWith("Unloadable.needsTheEngine errored: there is no engine here")
        .contains("out/unloadable.test.luau -> out/engine.luau:", "@Tag(\"Studio\")");
    assertThat(verdicts(json(backend, "src/studio", "Setup").exits(0)))
        .containsExactly("Setup.fills passed");
  }

  @Test
  void parallelGivesEachCaseABlockAndSlowTestsAreCounted() {
    assertThat(project.run("lunit", "--lune", "--workers=2", "src/split").exits(0).out())
        .startsWith("[lunit] 3 blocks on 2 workers.\n")
        .contains(
            "[lunit] #1 started: out/split.test::alone\n",
            "[lunit] #3 PASS out/split.test::rows[2] (",
            "\nPASS  src/split.test.ts > Split > rows (",
            "[lunit] 2 tests via Lune: 2 passed, 0 failed.\n[lunit] 3 block(s) on 2 worker(s), ")
        .endsWith("[lunit] Left out 1 slow test(s): add --full to run them with Lune.\n");

    JsonNode allSlow = json("--lune", "sweep").exits(0).events().getFirst();
    assertThat(allSlow.path("slowLeftOut").asInt()).isEqualTo(1);
    assertThat(allSlow.path("tests")).isEmpty();
    assertThat(verdicts(json("--full", "sweep").exits(0))).containsExactly("Split.sweep passed");
    assertThat(verdicts(json("--native", "unsplittable").exits(1)))
        .singleElement()
        .asString()
        .contains("errored", "cannot be split safely: fill has @BeforeAll");
  }

  @Test
  void withParallelOffEveryModuleSharesOneBlock() {
    settings("'lunit': {'lune.parallel': {'enabled': false}}");
    Outcome outcome = json("--native", "split").exits(1);
    assertThat(outcome.events().getFirst().path("lune").path("blocks").asInt()).isEqualTo(1);
    assertThat(verdicts(outcome))
        .contains("Unsplittable.reads passed")
        .anyMatch(line -> line.contains("not alone"));
  }

  @Test
  void onlyDisplacesTheOtherSelectedTestsAndFailsInCi() {
    assertThat(verdicts(json("--native", "focus").exits(0)))
        .containsExactly(
            "Focus.chosen passed", "Focus.displaced skipped: another test of this class has @Only");
    assertThat(verdicts(json("--native", "displaced").exits(1)))
        .containsExactly("Focus.displaced failed: ran");
    project.setEnv("CI", "true");
    assertThat(json("--native", "focus").exits(1).err()).contains("--allow-only");
    json("--native", "focus", "--allow-only").exits(0);
  }

  @Test
  void aGroupRunsItsPrerequisitesFirstAndInFull() {
    json("--native", "spends").exits(1);
    settings(GROUP + "[['Tests/SETUP.test.ts', 'out/consumer.test']]");
    Outcome outcome = json("--lune", "spends").exits(0);
    assertThat(verdicts(outcome)).containsExactly("Setup.fills passed", "Consumer.spends passed");
    assertThat(outcome.err())
        .contains(
            "started: out/setup.test -> out/consumer.test",
            "run in full before the selected tests in out/consumer.test");
    assertThat(verdicts(json("--native", "fills").exits(0))).containsExactly("Setup.fills passed");
    assertThat(project.json("src/consumer.test.ts").exits(0).verdicts())
        .containsOnlyKeys("fills", "spends");
  }

  @Test
  void aBadGroupStopsTheRunEvenUnselected() {
    Map.of(
            "[['setup.test']]", "at least two",
            "[['setup.test', 'test']]", "matches no test module",
            "[['setup.test', 'twin.test']]",
                "ambiguous: it matches out/one/twin.test, out/two/twin.test",
            "[['setup.test', 'src/setup.test.ts']]", "listed twice",
            "[['setup.test', 'one/twin.test'], ['index.test.ts', 'setup.test']]", "in two groups")
        .forEach(
            (groups, reason) -> {
              settings(GROUP + groups);
              assertThat(
                      json("--native", "basics")
                          .exits(2)
                          .events()
                          .getFirst()
                          .path("error")
                          .asText())
                  .contains("lunit.lune.parallel.dependencyGroups", reason);
            });
  }

  @Test
  void plainTroupeSelectsByLineAndRemembersFailures() {
    assertThat(project.json("src/split.test.ts:11").exits(0).verdicts()).containsOnlyKeys("[2]");
    assertThat(project.json("src/split.test.ts:21").exits(0).verdicts()).containsOnlyKeys("sweep");
    assertThat(project.run("src/two").exits(1).out())
        .contains("src/two/twin.test.ts:5", "Assert.fail(");
    assertThat(project.run("list", "src/index.test.ts").exits(0).out())
        .contains("inherited", "own");
    project.run("-t", "no such name").exits(2);
    assertThat(project.json("--full", "src/split.test.ts").exits(0).verdicts())
        .containsKey("sweep");

    project.run("src/basics.test.ts").exits(1);
    assertThat(project.json("--failed", "src/basics.test.ts").exits(1).verdicts())
        .containsKeys("timesOut", "[1]")
        .doesNotContainKeys("passes", "[2]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lune", "--native"})
  void aHungTestKeepsTheVerdictsBeforeIt(String backend) {
    project.write(
        "troupe.toml",
        "[suites.ts]\nframework = 'lunit'\ninclude = ['src/hangs.test.ts']\ntimeout_ms = 3000");
    assertThat(verdicts(json(backend).exits(1)))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("Hangs.before passed"),
            second -> assertThat(second).startsWith("Hangs.forEver ").contains("timed out"),
            third -> assertThat(third).startsWith("Hangs.after errored: this did not run"));
  }

  @Test
  void cancellingSkipsWhatDidNotRun() {
    Running running = project.begin("lunit", "--lune", "--json", "--workers", "1", "hangs");
    running.awaitText("#1 started", 1);
    running.interrupt();
    Outcome outcome = running.finish().exits(130);
    assertThat(outcome.events().getFirst().path("cancelled").asBoolean()).isTrue();
    assertThat(verdicts(outcome)).contains("Hangs.after skipped: the run was cancelled");
  }

  @Test
  void aRunThatCannotBeDoneExitsWithTwoAndNamesTheCause() {
    assertThat(project.run("lunit", "--lune", "no such test").exits(2).err())
        .contains("No tests match");
    assertThat(project.run("lunit", "--lune", "StudioOnly").exits(2).out())
        .contains("tagged Studio");
    assertThat(project.run("lunit", "--studio", "--full").exits(2).err()).contains("--full");
    assertThat(project.run("lunit", "--workers", "2").exits(2).err()).contains("--lune");
    assertThat(project.run("lunit", "--lune", "--workers", "0").exits(2).err())
        .contains("positive");
    Map.of(
            "'lunit.lune.executable': 'no-such-lune'", "lunit.lune.executable",
            "'lunit.lunitRoot': 'nowhere'", "lunit.lunitRoot",
            "'lunit.outDir': 'nowhere', 'lunit.testsRoot': '${outDir}'", "lunit.outDir",
            "'lunit.lune.projectFile': 'none.project.json'", "lunit.lune.projectFile",
            "'lunit.env': []", "lunit.env")
        .forEach(
            (setting, key) -> {
              settings(setting);
              assertThat(
                      json("--lune", "Setup").exits(2).events().getFirst().path("error").asText())
                  .contains(key);
            });
    settings("'lunit.studio.enabled': false");
    assertThat(project.run("lunit").exits(2).err()).contains("lunit.studio.enabled");
  }

  @Test
  void standaloneIgnoresWhatAnEditorLends() {
    Runnable takeBack =
        project.runner().lunit().lend(project.root(), Map.of("lunit.lunitRoot", "nowhere"));
    try {
      json("--native", "Setup").exits(2);
      json("--native", "Setup", "--standalone").exits(0);
    } finally {
      takeBack.run();
    }
  }

  @Test
  void gargantuanIsRefusedWithTheReason() {
    assertThat(project.run("--backend", "gargantuan").exits(2).err())
        .contains("cannot run Lunit tests");
  }
}
