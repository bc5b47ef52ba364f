package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --changed} selects, with and without a record of what each block touched. */
class ChangedTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
    git("init -q");
  }

  @Test
  void aDarkluaConfigCountsForTheGlobalsThatItInjects() {
    String config = "{process: [{rule: 'inject_global_value', identifier: 'N', value: '%s'}]}";
    project
        .write(".darklua.json5", config.formatted("one"))
        .write("a.spec.luau", "return function() it(_G.N, function() end) end");
    commit();
    project.run().exits(0);
    project.write(".darklua.json5", config.formatted("three"));
    assertThat(changed()).containsOnly("three");
  }

  @Test
  void withNoRevisionItMeansUncommittedWorkEvenBeforeTheFirstCommit() {
    project.write("a.spec.luau", lest("a", "1")).write("b.spec.luau", lest("b", "1"));
    git("add a.spec.luau");
    assertThat(changed()).containsOnly("a 1", "b 1");
    commit();
    project.write("b.spec.luau", lest("b", "22"));
    assertThat(changed()).containsOnly("b 22");
  }

  @Test
  void aRecordSettlesAComputedRequireOnlyForTheContentThatItWasTakenOn() {
    project
        .write("a.spec.luau", lest("a", "require(require('./which'))"))
        .write("which.luau", "return './one'")
        .write("one.luau", "return 1")
        .write("two.luau", "return 2");
    commit();
    project.write("two.luau", "return 22");
    assertThat(changed()).as("with no record").containsOnly("a 1");
    assertThat(changed()).as("with one").isEmpty();
    project.write("which.luau", "return './two' ");
    commit();
    project.write("two.luau", "return 222");
    assertThat(changed()).as("with one of other content").containsOnly("a 222");
  }

  @Test
  void aRunThatPassedDoesNotHideThatAComputedRequireNowLeadsElsewhere() throws IOException {
    project
        .write("a.spec.luau", lest("a", "require('./m' .. 1)"))
        .write("m1.luau", "return 1")
        .write("m1.lua", "return 2");
    commit();
    Files.delete(project.root().resolve("m1.luau"));
    project.run().exits(0);
    assertThat(changed()).containsOnly("a 2");
  }

  @Test
  void anIgnoredPackageCountsOnlyOnceItDiffersFromWhatPassed() {
    project
        .write(".gitignore", "Packages/")
        .write("Packages/dep.luau", "return 1")
        .write("a.spec.luau", lest("a", "require('./Packages/dep')"));
    commit();
    project.run().exits(0);
    assertThat(changed()).isEmpty();
    project.write("Packages/dep.luau", "return 2");
    assertThat(changed()).containsOnly("a 2");
  }

  /** Records are taken on some commits and not others, so they are fresh, stale or missing. */
  @Test
  void noRandomEditOfARojoTreeIsMissed() throws IOException {
    var random = new Random(15);
    project
        .write("default.project.json", "{'name': 'm', 'tree': {'$path': 'src'}}")
        .write("src/climb.lua", "return function(from, name) return from.Parent.Parent[name] end");
    List<String> values =
        List.of(
            "#folder:GetDescendants()",
            "folder.ClassName .. tostring(folder:GetAttribute('n'))",
            "tostring(folder:FindFirstChild('m0'))",
            "tostring(select(2, pcall(function() return require(folder.m1) end)) == 1)",
            "tostring(folder:FindFirstChild('t0') and folder.t0.Value)");
    for (int folder = 0; folder < 2; folder++) {
      project.write("src/f" + folder + "/keep.lua", "return 0");
      for (int value = 0; value < values.size(); value++) {
        project.write(
            "src/specs/s%d%d.spec.lua".formatted(folder, value),
            """
            local folder = require(script.Parent.Parent.climb)(script, "f%d")
            return function() it(script.Name .. %s, function() end) end
            """
                .formatted(folder, values.get(value)));
      }
    }
    List<String> files =
        List.of("m0.lua", "m1.lua", "m1.json", "init.lua", "t0.txt", "init.meta.json", "d/m.lua");
    Set<String> before = results(project.json());
    int narrowed = 0;
    for (int edit = 0; edit < 40; edit++) {
      commit();
      String file = "src/f" + random.nextInt(2) + "/" + files.get(random.nextInt(files.size()));
      int value = random.nextInt(2);
      if (random.nextInt(3) > 0 || !Files.deleteIfExists(project.root().resolve(file))) {
        String meta = "{\"attributes\": {\"n\": " + value + "}}";
        project.write(
            file,
            (file.endsWith(".lua") ? "return " + value : file.contains("meta") ? meta : "" + value)
                + " ".repeat(edit));
      }
      Set<String> selected = changed();
      // A filter leaves the records as they were.
      Set<String> all = results(random.nextBoolean() ? project.json() : project.json("-t", "s"));
      var different = new HashSet<>(all);
      different.removeAll(before);
      assertThat(selected).as("edit %d, of %s", edit, file).isSubsetOf(all).containsAll(different);
      narrowed += selected.size() < all.size() ? 1 : 0;
      before = all;
    }
    assertThat(narrowed).isGreaterThan(20);
  }

  private Set<String> changed() {
    return results(project.json("--changed"));
  }

  private static Set<String> results(Outcome outcome) {
    return outcome.exits(0).verdicts().keySet();
  }

  private static String lest(String name, String value) {
    return LEST + "it('" + name + " ' .. " + value + ", function() end)";
  }

  private void commit() {
    git("add -A");
    git("-c user.name=a -c user.email=a@example.invalid commit -qm step --allow-empty");
  }

  private void git(String arguments) {
    project.start(List.of(("git " + arguments).split(" "))).finish().exits(0);
  }
}
