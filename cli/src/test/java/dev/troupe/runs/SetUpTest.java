package dev.troupe.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.report.Console;
import dev.troupe.setup.SelfInstall;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetUpTest {
  private Sandbox sandbox;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  @Test
  void initKeepsWhatIsThere() {
    sandbox
        .write(".luaurc", "{\"z\": 1, \"aliases\": {\"a\": \"b\"}}")
        .write(".gitignore", "out\r\nmore")
        .run("init", "-y")
        .exits(0);
    assertThat(sandbox.read(".luaurc"))
        .isEqualTo(
            "{\n  \"z\": 1,\n  \"aliases\": {\n    \"a\": \"b\",\n    \"lest\": \"./.lest/core\"\n  }\n}\n");
    assertThat(sandbox.read(".gitignore")).isEqualTo("out\r\nmore\r\n/.lest\r\n");
    assertThat(sandbox.json().exits(0).verdicts()).hasSize(2);
    assertThat(sandbox.run("doctor").exits(0).out()).contains("Suite unit: 2 tests in 1 spec");
  }

  @Test
  void initLeavesACommentedAliasFileAndAnotherCoreAlone() {
    sandbox.write(".luaurc", "{ // mine\n}").write(".lest/core/init.luau", "return 'theirs'");
    assertThat(sandbox.run("init", "--yes").exits(0).out()).contains("\"lest\": \"./.lest/core\"");
    assertThat(sandbox.read(".luaurc") + sandbox.read(".lest/core/init.luau"))
        .isEqualTo("{ // mine\n}return 'theirs'");
    assertThat(sandbox.run("init").exits(2).err()).contains("--yes");
  }

  @Test
  void theEditorsTypesNameEveryMemberOfTheFramework() {
    sandbox.run("init", "--types").exits(0);
    String members =
        sandbox
            .write(
                "a.spec.luau",
                "local lest = require('@lest') lest.it('t', function() for name in lest do print(name) end end)")
            .json()
            .result("t")
            .path("output")
            .asText();
    String types = sandbox.read(".lest/core/init.luau");
    assertThat(members.lines()).hasSize(12).allMatch(name -> types.contains("\t" + name + ": "));
  }

  @Test
  void doctorNamesWhatIsWrong() {
    sandbox.write("a.spec.luau", "require('@lest') require('./gone')");
    assertThat(sandbox.run("doctor").exits(2).out())
        .contains("✗ Suite specs: a.spec.luau does not load", "./gone");
  }

  @ParameterizedTest
  @CsvSource({
    "--cover, --coverage --coverage-format",
    "daemon st, status stop",
    "farm token re, revoke"
  })
  void bashCompletes(String typed, String offered) {
    sandbox.write("c.bash", sandbox.run("completion", "bash").exits(0).out());
    String script =
        ". ./c.bash; COMP_WORDS=(troupe $0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_LINE=\"troupe $0\"; _complete_troupe; echo ${COMPREPLY[@]}";
    assertThat(sandbox.start(List.of("bash", "-c", script, typed)).finish().out())
        .isEqualTo(offered + "\n");
    assertThat(sandbox.read("c.bash"))
        .as("paths are left to the shell")
        .doesNotContain("+o default");
  }

  @Test
  void aFreshCloneBuildsItselfAndRunsTheExample() {
    sandbox
        .start(List.of("git", "clone", "--quiet", Sandbox.REPOSITORY.toUri().toString(), "clone"))
        .finish()
        .exits(0);
    // Borrowing the compiled Luau saves two minutes; cargo still checks that it is current.
    Path shim = Path.of("luau-vm", "shim", "target");
    sandbox
        .start(List.of("cp", "-a", Sandbox.REPOSITORY.resolve(shim).toString(), "clone/" + shim))
        .finish()
        .exits(0);
    Outcome outcome =
        sandbox
            .setEnv("JAVA_HOME", "")
            .start(
                List.of("clone/troupe", "--config", "clone/examples/shop/lest.toml", "--no-daemon"))
            .finish(Duration.ofMinutes(8));
    assertThat(outcome.exits(0).out()).contains("6 passed");
  }

  @Test
  void helpMayNameACommand() {
    assertThat(sandbox.run("help", "init").exits(0).out()).startsWith("Usage: troupe init");
  }

  @Test
  void installingUnderZshMakesItsProfile() throws IOException {
    Path home = Files.createDirectories(sandbox.outside().resolve("home"));
    var nowhere = new Console.Stream(_ -> {}, false);
    new SelfInstall(
            Map.of("HOME", home.toString(), "SHELL", "/bin/zsh"),
            new Console(nowhere, nowhere, false, () -> 80))
        .install(sandbox.root());
    assertThat(home.resolve(".zshrc")).content().contains(".troupe/bin");
  }
}
