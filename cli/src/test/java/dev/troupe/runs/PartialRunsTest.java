package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A run of some specs must neither miss one that matters nor be judged as if it were all of them.
 */
class PartialRunsTest {
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .write("v1/m.luau", "return 1")
            .write("v2/m.luau", "return 2")
            .write(
                "a.spec.luau", LEST + "it('a', function() expect(require('./link/m')).toBe(1) end)")
            .write("b.spec.luau", LEST + "it('b', function() require('./v2/m') end)");
    shell(
        "ln -s v1 current && ln -s current link && git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm first");
  }

  private void shell(String script) {
    sandbox.start(List.of("sh", "-c", script)).finish().exits(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo 'return 3' > v1/m.luau", "git mv v1/m.luau v1/n.luau", "ln -sfn v2 current"})
  void changedSeesThroughLinks(String edit) {
    shell(edit);
    assertThat(sandbox.json("--changed", "HEAD").exits(1).verdicts())
        .isEqualTo(Map.of("a", "fail"));
  }

  @Test
  void aChangedSpecThatDeclaresNoneOfItsTestsIsNotGreen() {
    sandbox.write("a.spec.luau", LEST + "if false then it('a', print) end");
    sandbox.run("--changed", "HEAD").exits(1);
  }

  @Test
  void filesThatOnlyOtherSpecsLoadDoNotCountAgainstAPart() {
    sandbox.write("troupe.toml", "coverage = { include = ['v*/**'], min = 100 }");
    sandbox.run().exits(1);
    sandbox.run("b.spec.luau").exits(0);
    assertThat(sandbox.run("--shard", "2/2").exits(0).out()).contains("minimum, so it was skipped");
    sandbox.run("--shard", "2/2", "--min", "1").exits(2);
  }

  @Test
  void aChangeThatLeavesOnlyLuneSpecsToRunSkipsTheMinimum() {
    sandbox
        .write("io.luau", LEST + "require('@lune/fs') it('io', function() end)")
        .write(
            "troupe.toml",
            "suites.unit.include = ['b.*']\nsuites.io = { include = ['io.luau'], backend = 'lune' }");
    shell("git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm io");
    assertThat(sandbox.run("--changed", "HEAD", "--min", "90").exits(0).out())
        .contains("1 passed", "minimum was skipped");
    assertThat(sandbox.run("io", "--changed", "HEAD", "--min", "90").exits(0).out())
        .contains("All files");
  }

  @Test
  void theRootAndASpecMayBeNamedThroughALink() {
    shell(
        "mkdir pkg && mv *.luau v1 v2 current link pkg && touch pkg/lest.toml && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm move && ln -s \"$PWD/pkg\" ../short && echo 'return 3' > pkg/v1/m.luau");
    assertThat(
            sandbox.json("--config", "../short/lest.toml", "--changed", "HEAD").exits(1).verdicts())
        .isEqualTo(Map.of("a", "fail"));
    assertThat(sandbox.json("--config", "pkg/lest.toml", "../short/b.spec.luau").verdicts())
        .isEqualTo(Map.of("b", "pass"));
  }

  @Test
  void newVersionsOfPackagesAffectEverySpec() {
    assertThat(sandbox.write("wally.lock", "").json("--changed", "HEAD").verdicts()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"data", "data/*/*.json", "data/set/*.json"})
  void aRepositoryAmongTheInputsIsAChangeToThem(String input) {
    sandbox
        .write(".git/info/exclude", "troupe.toml")
        .write("troupe.toml", "suites.unit = { include = ['b.*'], inputs = ['" + input + "'] }");
    assertThat(sandbox.write("data/set/a.json", "1").json("--changed", "HEAD").verdicts())
        .hasSize(1);
    shell("git init -q data/set");
    assertThat(sandbox.json("--changed", "HEAD").verdicts()).hasSize(1);
  }

  @Test
  void aFailureIsNotForgottenBecauseItsNamesakePasses() {
    sandbox
        .write("troupe.toml", "suites.unit = { include = ['c.*'], framework = 'jest' }")
        .write(
            "c.spec.luau",
            "local it = require('@DevPackages/JestGlobals').it it('same', function() error('no') end) it('same', function() end)");
    assertThat(sandbox.json("-t", "same").verdicts()).isEqualTo(Map.of("same", "fail,pass"));
    sandbox.run("--failed").exits(1);
  }

  @Test
  void aSpecThatReturnsEarlyKeepsItsSnapshots() {
    String stored = "lest snapshot v1\n\nin the engine 1 1\n1\n";
    sandbox
        .write("c.spec.luau", LEST + "if not game then return end")
        .write("__snapshots__/c.spec.luau.snap", stored)
        .run("-u")
        .exits(0);
    assertThat(sandbox.read("__snapshots__/c.spec.luau.snap")).isEqualTo(stored);
  }

  @Test
  void aMinimumThatNothingCouldMissIsRefused() {
    assertThat(sandbox.write("troupe.toml", "coverage.min = nan").run().exits(2).err())
        .contains("troupe.toml:1: coverage.min");
  }

  @Test
  void aSkippedTestKeepsItsSnapshotsWhateverItsName() {
    String spec =
        "local jest = require('@DevPackages/JestGlobals') jest.%s('a\\r\\nb', function() jest.expect(1).toMatchSnapshot() end)";
    sandbox.write("troupe.toml", "suites.unit = { include = ['c.*'], framework = 'jest' }");
    sandbox.write("c.spec.luau", spec.formatted("it")).run().exits(0);
    String stored = sandbox.read("__snapshots__/c.spec.snap.lua");
    sandbox.write("c.spec.luau", spec.formatted("it.skip")).run("-u").exits(0);
    assertThat(sandbox.read("__snapshots__/c.spec.snap.lua")).isEqualTo(stored);
  }
}
