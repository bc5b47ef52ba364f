package dev.troupe.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.framework.all.AllFrameworks;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run at a repository's root, and in a folder below a project's. */
class MemberProjectsTest {
  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private static String spec(String name, String check) {
    return Sandbox.LEST + "it('%s', function() assert(%s) end)".formatted(name, check);
  }

  @Test
  void eachMemberHasItsOwnSettingsFolderAndVariables() {
    project
        .write(".env", "WHO=root\nONLY_ROOT=1")
        .write("a.spec.luau", spec("root", "LEVEL == nil"))
        .write(
            "my [net]/troupe.toml",
            """
            [aliases]
            lib = "src"
            [suites.unit]
            include = ["./*.spec.luau"]
            globals = { LEVEL = 3 }
            [suites.files]
            include = ["io/*.luau"]
            backend = "lune"
            globals = { LIST = ["a"] }
            """)
        .write("my [net]/.env", "WHO=net")
        .write("my [net]/src/init.luau", "return 'lib'")
        .write(
            "my [net]/b.spec.luau",
            spec("unit", "require('@lib') == 'lib' and LEVEL == 3 and _G.LEVEL == 3"))
        .write(
            "my [net]/io/c.luau",
            "local env = require('@lune/process').env "
                + spec(
                    "files",
                    "require('@lune/fs').isDir('io') and env.WHO == 'net' and not env.ONLY_ROOT and _G.LIST[1] == LIST[1]"));
    Outcome run = project.json().exits(0);
    assertThat(run.verdicts()).containsOnlyKeys("root", "unit", "files");
    assertThat(run.result("unit").path("file").asText()).isEqualTo("my [net]/b.spec.luau");
    assertThat(project.json("my [net]:unit").verdicts()).containsOnlyKeys("unit");
  }

  @Test
  void aConfigWithSuitesCoversOnlyTheMembersThatItNames() {
    String own = "[suites.own]\ninclude = ['*.spec.luau']\n";
    project
        .write("a.spec.luau", spec("root", "true"))
        .write("libs/x/troupe.toml", "")
        .write("libs/x/a.spec.luau", spec("x", "true"))
        .write("libs/y/a.spec.luau", spec("y", "true"));
    assertThat(project.write("troupe.toml", own).json().verdicts()).containsOnlyKeys("root");
    project.write("troupe.toml", own + "[workspace]\nmembers = ['libs/*']");
    assertThat(project.json().verdicts()).containsOnlyKeys("root", "x", "y");
    project.write("troupe.toml", "[settings]\nexclude = ['libs/x/**']");
    assertThat(project.json().verdicts()).containsOnlyKeys("root", "y");
    project.write("troupe.toml", own + "[workspace]\nmembers = ['lib/*']");
    assertThat(project.run().exits(2).err()).contains("troupe.toml:4", "lib/*");
  }

  @Test
  void aMembersCoverageMinimumHoldsForItsOwnFiles() {
    project
        .write("net/troupe.toml", "[coverage]\nmin = 100")
        .write("net/m.luau", "return function()\nreturn 1\nend")
        .write("net/a.spec.luau", spec("loads", "require('./m')"));
    Outcome run = project.run().exits(1);
    assertThat(run.out() + run.err()).contains("In net, coverage is");
  }

  @Test
  void initKeepsTheMembers() {
    project
        .write("src/a.spec.lua", "return function() it('root', function() end) end")
        .write("net/troupe.toml", "")
        .write("net/a.spec.luau", spec("net", "true"));
    project.run("init", "--yes").exits(0);
    assertThat(project.json().verdicts()).containsOnlyKeys("root", "net");
  }

  @Test
  void aFolderBelongsToTheProjectAboveItInTheSameRepository() {
    project
        .write("default.project.json", "{}")
        .write("src/deep/a.luau", "")
        .write("vendor/lib/.git", "gitdir: elsewhere")
        .write("vendor/lib/src/a.luau", "");
    assertThat(rootFrom("src/deep")).isEqualTo(project.root());
    project.write("troupe.toml", "");
    assertThat(rootFrom("src/deep")).isEqualTo(project.root());
    assertThat(rootFrom("vendor/lib/src")).isEqualTo(project.root().resolve("vendor/lib/src"));
  }

  private Path rootFrom(String folder) {
    return AllFrameworks.PROJECTS.readAround(project.root().resolve(folder), Map.of()).root();
  }
}
