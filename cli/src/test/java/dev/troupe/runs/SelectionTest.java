package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox =
        new Sandbox(folder)
            .write(
                "src/a.spec.luau",
                LEST
                    + "\ndescribe('group', function()\n it('one', function()\n end)\n it('two', function() end)\nend)\nit('three', function() end)")
            .write("lib/b.spec.luau", LEST + "it('four', function() end)");
  }

  @ParameterizedTest
  @CsvSource({
    "src, one three two",
    "lib/b.spec.luau, four",
    "src\\a.spec.luau:3, one",
    "./src/a.spec.luau:4:2, one",
    "src/a.spec.luau:2, one two",
    "src/a.spec.luau:1, one three two"
  })
  void anArgumentMayBeAFolderAFileOrALine(String argument, String names) {
    assertThat(sandbox.json(argument).exits(0).verdicts().keySet())
        .containsExactly(names.split(" "));
  }

  @Test
  void aPathThatHoldsNoSpecIsAToolError() {
    sandbox.write("util.luau", "return 1");
    assertThat(sandbox.run("util.luau", "lib").exits(2).err()).contains("util.luau");
    assertThat(sandbox.run("spcs").exits(2).err()).contains("did you mean \"specs\"?");
  }

  @Test
  void aGamesTargetFolderIsNotBuildOutput() {
    sandbox.write("src/target/aim.spec.luau", LEST + "it('aims', function() end)");
    assertThat(sandbox.json().verdicts()).doesNotContainKey("aims");
    sandbox.write(
        "default.project.json", "{ \"name\": \"Game\", \"tree\": { \"$path\": \"src\" } }");
    assertThat(sandbox.json().verdicts()).containsKey("aims");
  }

  @Test
  void aFilterMayBeAnOptionsNameIfItIsAttached() {
    sandbox.write("lib/b.spec.luau", LEST + "it('takes -u', function() end)");
    assertThat(sandbox.json("--filter=-u").exits(0).verdicts()).containsOnlyKeys("takes -u");
    assertThat(sandbox.run("--filter", "-u").exits(2).err()).contains("Expected parameter");
  }

  @Test
  void listingRunsNoTest() {
    sandbox.write("lib/b.spec.luau", LEST + "it('four', function() error('ran') end)");
    assertThat(sandbox.run("--no-color", "list", "-t", "group").exits(0).out())
        .isEqualTo("src/a.spec.luau:3  group › one\nsrc/a.spec.luau:5  group › two\n");
    assertThat(
            sandbox.run("list", "--json", "lib").exits(0).events().getFirst().path("id").asText())
        .isEqualTo("lib/b.spec.luau::four");
  }

  @Test
  void shardsPartitionTheSpecsWhateverTheHistory() {
    IntStream.range(0, 9)
        .forEach(
            spec ->
                sandbox.write(
                    "s" + spec + ".spec.luau", LEST + "it('s" + spec + "', function() end)"));
    var shards =
        IntStream.rangeClosed(1, 4)
            .mapToObj(index -> sandbox.json("--shard", index + "/4").verdicts().keySet())
            .toList();
    assertThat(shards.stream().flatMap(Set::stream))
        .containsExactlyInAnyOrderElementsOf(sandbox.json().verdicts().keySet());
    assertThat(sandbox.json("--shard", "2/4").verdicts().keySet()).isEqualTo(shards.get(1));
    assertThat(sandbox.json("--shard", "40/40").exits(0).verdicts()).isEmpty();
    sandbox.run("--shard", "5/4").exits(2);
  }

  @Test
  void failedRunsWhatFailedUntilItPasses() {
    assertThat(sandbox.json("--failed").verdicts()).as("with no history").hasSize(4);
    sandbox
        .write("c.spec.luau", LEST + "it('good', function() end) it('bad', error)")
        .json()
        .exits(1);
    sandbox.json("lib").exits(0);
    assertThat(sandbox.json("--failed").exits(1).verdicts()).isEqualTo(Map.of("bad", "fail"));
    sandbox.write("c.spec.luau", LEST + "it('renamed', function() end)");
    assertThat(sandbox.json("--failed").exits(0).verdicts()).isEqualTo(Map.of("renamed", "pass"));
    assertThat(sandbox.run("--failed").exits(0).out()).contains("No test failed");
  }

  @Test
  void groupsShareModulesInOrderAndSetUpRunsFirst() {
    String suite =
        "[aliases]\n'my/state' = 'state'\n[suites.unit]\ninclude = ['g/*']\nexclude = ['g/x*']\nsetup = ['init.luau']\n";
    sandbox
        .write("state.luau", "return {}")
        .write("init.luau", "table.insert(require('@my/state'), 'setup')")
        .write("g/x.luau", "error('excluded')");
    for (String name : List.of("a", "b", "c")) {
      sandbox.write(
          "g/" + name + ".luau",
          LEST
              + "local s = require('../state') table.insert(s, '"
              + name
              + "') it(table.concat(s, ' '), function() end)");
    }
    sandbox.write("troupe.toml", suite + "groups = [['g/c.luau', 'g/a.luau']]");
    assertThat(sandbox.json().exits(0).verdicts())
        .containsOnlyKeys("setup c", "setup c a", "setup b");
    assertThat(sandbox.json("g/a.luau").verdicts()).containsOnlyKeys("setup c", "setup c a");
    sandbox.write("troupe.toml", suite + "parallel = false");
    assertThat(sandbox.json().exits(0).verdicts())
        .containsOnlyKeys("setup a", "setup a b", "setup a b c");
  }

  @Test
  void focusIsPerFileAndFailsUnderCi() {
    sandbox.write(
        "lib/b.spec.luau",
        LEST
            + "it.only('four', function() end) it('five', error) describe.skip('s', function() it.only('six', error) end) it.todo('seven')");
    Outcome local = sandbox.json().exits(0);
    assertThat(local.verdicts())
        .containsAllEntriesOf(
            Map.of("one", "pass", "four", "pass", "five", "skip", "six", "skip", "seven", "skip"));
    assertThat(local.result("five").path("focusExcluded").asBoolean()).isTrue();
    assertThat(sandbox.run("--forbid-only").exits(1).err()).contains("lib/b.spec.luau");
    assertThat(sandbox.setEnv("CI", "true").run().exits(1).err()).contains("--allow-only");
    sandbox.run("--allow-only").exits(0);
  }

  @Test
  void theProjectsOwnCoreRunsItsSpecs() {
    sandbox
        .write("lest.toml", "settings.core = 'mine'\nsuites.unit.include = ['lib/*']")
        .write(
            "mine/init.luau",
            """
            local names = {}
            return { reset = function() end, it = function(name) table.insert(names, name) end, run = function(emit)
              for _, name in names do emit({ kind = "test_skip", path = {}, name = name, reason = "by my core" }) end
            end }
            """);
    assertThat(sandbox.json().exits(0).result("four").path("reason").asText())
        .isEqualTo("by my core");
  }
}
