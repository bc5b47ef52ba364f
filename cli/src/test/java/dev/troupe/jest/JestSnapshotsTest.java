package dev.troupe.jest;

import static dev.troupe.jest.JestSpecs.JEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JestSnapshotsTest {
  private static final String FILE = "__snapshots__/a.spec.snap.lua";
  private static final String SPEC =
      """
      describe("d", function()
        test("t", function()
          expect('say "hi"').toMatchSnapshot()
          expect({ id = 7, list = { 1, print }, [2] = {} }).toMatchSnapshot({ id = expect.any("number") }, "hint")
          expect(function() error({ message = "bad" }) end).toThrowErrorMatchingSnapshot()
        end)
      end)
      """;
  private static final String STORED =
      """
      local exports = {}
      exports[ [=[d t 1]=] ] = [=[
      "say \\"hi\\""]=]

      exports[ [=[d t 2]=] ] = [=[
      "bad"]=]

      exports[ [=[d t: hint 1]=] ] = [=[

      Table {
        2: Table {},
        "id": Any<number>,
        "list": Table {
          1,
          [Function],
        },
      }
      ]=]

      return exports
      """;

  private Sandbox project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new Sandbox(folder).write("a.spec.lua", JEST + SPEC);
  }

  @Test
  void theyAreWrittenAsJestWritesThem() {
    project.run().exits(0);
    assertThat(project.read(FILE)).startsWith("-- Jest Roblox Snapshot v1").endsWith("\n" + STORED);
  }

  @Test
  void aStoredFileIsReadHoweverItWasSaved() {
    String saved = "\uFEFF-- a comment\r\n" + STORED.replace("\n", "\r\n");
    project.write(FILE + "u", saved).setEnv("CI", "1").run().exits(0);
    assertThat(project.root().resolve(FILE)).doesNotExist();
  }

  @Test
  void aMismatchFailsUntilItIsAccepted() {
    project.write(
        FILE, STORED.replace("  1,", "  2,").replace("return", "exports['gone 1'] = 'x'\nreturn"));
    assertThat(project.run().exits(1).toString()).contains("d t: hint 1", "1 snapshot obsolete");
    project.run("-u").exits(0);
    assertThat(project.read(FILE)).endsWith(STORED);
  }

  @Test
  void aSkippedTestKeepsItsSnapshots() {
    project.write(FILE, STORED).write("a.spec.lua", JEST + SPEC.replace("test(", "test.skip("));
    project.run("-u");
    assertThat(project.read(FILE)).isEqualTo(STORED);
  }

  @Test
  void aFileWithNoSpecIsReported() {
    project
        .write(FILE, STORED)
        .write("__snapshots__/gone.spec.snap.lua", "-- Jest Roblox Snapshot v1\n" + STORED);
    project.write("__snapshots__/another-tools.snap.lua", "return {}");
    assertThat(project.run().exits(0).toString())
        .contains("gone.spec.snap.lua has no spec")
        .doesNotContain(FILE, "another-tools");
  }

  @Test
  void aStoredModuleMayBuildItsTableInOtherWays() {
    project
        .write(
            "a.spec.lua",
            JEST
                + "test('t', function() expect(12).toMatchSnapshot() expect(3).toMatchSnapshot() end)")
        .write(
            FILE,
            "local one = '1' local all = { ['t 1'] = one .. `2` } all['t 2'] = ('3') return table.freeze(all)");
    project.setEnv("CI", "1").run().exits(0);
  }

  @Test
  void updatingTheSecondOfTwoNamesakesLeavesTheFirstAlone() {
    String spec = JEST + "test('t', function() expect(%d).toMatchSnapshot() end)\n".repeat(2);
    project.write("a.spec.lua", spec.formatted(101, 202)).run().exits(0);

    var outcome = project.write("a.spec.lua", spec.formatted(303, 404)).json("a.spec.lua:2", "-u");

    assertThat(outcome.exits(0).verdicts()).containsEntry("t", "pass");
    assertThat(project.read(FILE)).containsSubsequence("t 1", "101", "t 2", "404");
  }

  @Test
  void anInstanceIsPrintedWithItsPropertiesAndChildren() {
    JestSpecs.run(
            project,
            "test('t', function() expect(Instance.new('IntValue', Instance.new('Folder')).Parent).toMatchSnapshot() end)")
        .exits(0);
    assertThat(project.read(FILE))
        .contains(
            """
            Folder {
              "Archivable": true,
              "ClassName": "Folder",
              "Name": "Folder",
              "Parent": nil,
              "Value": IntValue {
                "Archivable": true,
                "ClassName": "IntValue",
                "Name": "Value",
                "Parent": "Folder" [Folder],
                "Value": 0,
              },
            }
            """);
  }

  @Test
  void serializersMocksAndElementsArePrinted() {
    JestSpecs.run(
            project,
            """
            expect.addSnapshotSerializer({
              test = function(value) return value == 42 end,
              serialize = function() return "the answer" end,
            })
            test("t", function()
              local element = { ["$$typeof"] = 0xeac7, type = "Frame", props = { Name = "a", children = "b" } }
              expect({ 42, jest.fn().mockName("m"), Vector2.new(1, 2), element }).toMatchSnapshot()
            end)
            """)
        .exits(0);
    assertThat(project.read(FILE))
        .contains(
            """
              the answer,
              [MockFunction m],
              Vector2(1, 2),
              <Frame
                Name="a"
              >
                b
              </Frame>,
            """);
  }
}
