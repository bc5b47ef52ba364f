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
  void aChangedSpecWithNoTestsIsNotGreen() {
    sandbox.write("a.spec.luau", LEST).run("--changed", "HEAD").exits(2);
  }

  @Test
  void filesThatOnlyOtherSpecsLoadDoNotCountAgainstAPart() {
    sandbox.write("troupe.toml", "coverage = { include = ['v*/**'], min = 100 }");
    sandbox.run().exits(1);
    sandbox.run("b.spec.luau").exits(0);
    assertThat(sandbox.run("--shard", "2/2").exits(0).out()).contains("minimum, so it was skipped");
    sandbox.run("--shard", "2/2", "--min", "1").exits(2);
  }
}
