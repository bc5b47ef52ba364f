package dev.troupe.runs;

import static dev.troupe.testing.Sandbox.testEzSpec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where people put TestEZ specs, and what they get wrong in them. */
class TestEzHabitsTest {
  private final Sandbox project;

  TestEzHabitsTest(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void specsInAFolderNamedDotSpecRun() {
    project.write("src/.spec/a.spec.lua", testEzSpec("adds", "expect(1).to.equal(2)"));

    assertThat(project.json().exits(1).verdicts()).containsEntry("adds", "fail");
  }

  @ParameterizedTest
  @CsvSource({"Shop.spec, 1", "Shop, 0"})
  void aFolderOfTestsIsASpecIfRojoNamesItAsOne(String name, int exit) {
    project
        .write(
            "default.project.json",
            """
            { "name": "a", "tree": { "$className": "DataModel", "TestService": { "%s": { "$path": "test" } } } }
            """
                .formatted(name))
        .write("test/init.lua", testEzSpec("sells", "expect(1).to.equal(2)"))
        .write("test/Cart.spec.lua", testEzSpec("adds", "expect(1).to.equal(1)"))
        .run()
        .exits(exit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expect({ a = { 1 } }).to.deepEqual({ a = { 1 } })       | 0
          expect({ a = { 1 } }).to.deepEqual({ a = { 2 } })       | 1
          expect({ 1 }).never.to.deepEqual({ 1 })                 | 1
          expect("shop").to.contain("ho") expect({ 2 }).to.contain(2) | 0
          expect({ 2 }).to.contain(1)                             | 1
          """)
  void aCommentAsksForTheMatchersOfNexusUnitTesting(String body, int exit) {
    var outcome =
        project.write("a.spec.lua", "--$NexusUnitTestExtensions\n" + testEzSpec("a", body)).run();

    assertThat(outcome.exits(exit).out()).doesNotContain("nil value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"expect(2).to.be.gt(1) | true", "expect(2).to.be.ok() missing() | false"})
  void aMatcherThatDoesNotExistIsNamed(String body, boolean isNamed) {
    String message =
        project.write("a.spec.lua", testEzSpec("a", body)).json().exits(1).message("a");

    assertThat(message).contains("attempt to call a nil value");
    assertThat(message.contains("TestEZ has no matcher \"gt\"")).isEqualTo(isNamed);
  }
}
